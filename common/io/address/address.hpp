#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "common/text/parse.hpp"

namespace inarow {

/// Where a server is: `host`, `host:port` or `[::1]:port`, after `tls://` or `tls://FINGERPRINT@`
/// if it is encrypted, and before `/CODE` for an invitation. A client may be given several hosts,
/// with commas between, of which one serves at a time.
struct Address {
  struct Host {
    std::string name;
    std::uint16_t port = 0;
  };

  static constexpr std::uint16_t default_port = 7878;
  /// 100 bits of a SHA-256, which is as much as lets an invitation fit on a line of 80 columns.
  static constexpr std::size_t fingerprint_length = 20;

  std::string host = "127.0.0.1";
  std::uint16_t port = default_port;
  std::string code;
  bool tls = false;
  /// Of the one certificate to accept. Without it, an authority must vouch for `host`.
  std::string fingerprint;
  /// The rest of a list. Each must have the certificate that `host` would.
  std::vector<Host> others;

  /// Of one host.
  static Parsed<Address> parse(std::string_view text);
  static Parsed<Address> parse_list(std::string_view text);

  /// Each host of the list, as an address of its own.
  std::vector<Address> each() const;

  /// It stands for all of a machine's interfaces.
  bool is_wildcard() const { return host == "0.0.0.0" || host == "::"; }

  /// `host:port` alone, of the first.
  std::string endpoint() const;
  /// Without the code, which is a secret and stays out of logs.
  std::string server() const;
  std::string with_code() const { return code.empty() ? server() : server() + "/" + code; }

  Address without_code() const { return {host, port, {}, tls, fingerprint, others}; }
  /// The same server under another of its names.
  Address with_host(std::string other) const {
    return {std::move(other), port, code, tls, fingerprint};
  }
};

}  // namespace inarow
