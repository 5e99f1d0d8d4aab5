#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "common/text/parse.hpp"

struct ssl_ctx_st;
struct x509_st;

namespace inarow {

/// A server's certificate chain and key, ready for handshakes. Copies share them.
class Certificate {
 public:
  /// From PEM files, which may be one and the same. The server's own certificate comes first.
  static Parsed<Certificate> load(const std::filesystem::path& chain,
                                  const std::filesystem::path& key);

  /// A new key and a certificate for it, in PEM, which `parse` reads.
  static std::string make_self_signed();
  static Parsed<Certificate> parse(std::string_view pem);

  /// The self-signed certificate of a data folder, made on first use. Throws if it cannot be
  /// saved or read.
  static Certificate kept_in(const std::filesystem::path& folder);

  /// Holds that certificate and its key together, so that no crash or copy can part them.
  static std::filesystem::path file_in(const std::filesystem::path& folder) {
    return folder / "tls.pem";
  }

  std::string fingerprint() const;

  /// Says why not, if clients that check the dates would refuse it today.
  Parsed<void> check_dates() const;

  ssl_ctx_st* context() const { return context_.get(); }

 private:
  /// Of a context that has been given a chain and its key.
  static Parsed<Certificate> from(std::shared_ptr<ssl_ctx_st> context);
  explicit Certificate(std::shared_ptr<ssl_ctx_st> context) : context_(std::move(context)) {}

  std::shared_ptr<ssl_ctx_st> context_;
};

/// The start of the SHA-256 of `certificate`, as it stands in an Address.
std::string fingerprint_of(const x509_st* certificate);

/// A context with the settings that both ends share, and no certificate.
std::shared_ptr<ssl_ctx_st> make_tls_context();

}  // namespace inarow
