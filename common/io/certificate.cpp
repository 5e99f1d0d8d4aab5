#include "common/io/certificate.hpp"

#include <fmt/format.h>
#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/ssl.h>

#include <array>
#include <stdexcept>

#include "common/identity/home.hpp"
#include "common/identity/secret.hpp"
#include "common/io/address/address.hpp"
#include "common/io/tls_engine.hpp"

namespace inarow {
namespace {

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

/// The root cause of OpenSSL's last failure on this thread, which it then forgets.
std::string openssl_complaint() {
  const auto error = ERR_get_error();
  ERR_clear_error();
  if (ERR_SYSTEM_ERROR(error)) {
    return ascii_lower(std::generic_category().message(ERR_GET_REASON(error)));
  }
  if (ERR_GET_REASON(error) == PEM_R_NO_START_LINE || ERR_GET_LIB(error) == ERR_LIB_OSSL_DECODER) {
    return "the file holds none in PEM form";
  }
  const char* reason = ERR_reason_error_string(error);
  return reason != nullptr ? reason : "unknown error";
}

std::string date_of(const ASN1_TIME* time) {
  std::tm parts{};
  ASN1_TIME_to_tm(time, &parts);
  return fmt::format("{}-{:02}-{:02}", parts.tm_year + 1900, parts.tm_mon + 1, parts.tm_mday);
}

}  // namespace

std::shared_ptr<SSL_CTX> make_tls_context() {
  std::shared_ptr<SSL_CTX> context(SSL_CTX_new(TLS_method()), SSL_CTX_free);
  if (!context || SSL_CTX_set_min_proto_version(context.get(), TLS1_2_VERSION) != 1 ||
      SSL_CTX_set_cipher_list(context.get(), "ECDHE+AESGCM:ECDHE+CHACHA20") != 1) {
    throw std::runtime_error("cannot set up TLS: " + openssl_complaint());
  }
  SSL_CTX_set_options(context.get(), SSL_OP_NO_RENEGOTIATION);
  // A session is kept by its client, as a ticket.
  SSL_CTX_set_session_cache_mode(context.get(), SSL_SESS_CACHE_OFF);
  // Most connections are idle, and two record buffers come to 33 KiB.
  SSL_CTX_set_mode(context.get(), SSL_MODE_RELEASE_BUFFERS);
  return context;
}

std::string fingerprint_of(const X509* certificate) {
  std::array<unsigned char, EVP_MAX_MD_SIZE> digest{};
  if (X509_digest(certificate, EVP_sha256(), digest.data(), nullptr) != 1) return {};
  std::string text;
  // Five bytes make eight characters.
  for (std::size_t at = 0; text.size() < Address::fingerprint_length; at += 5) {
    std::uint64_t bits = 0;
    for (std::size_t i = at; i < at + 5; ++i) bits = bits << 8U | digest.at(i);
    text += base32(bits, 8);
  }
  return text.substr(0, Address::fingerprint_length);
}

Parsed<Certificate> Certificate::load(const std::filesystem::path& chain,
                                      const std::filesystem::path& key) {
  auto context = make_tls_context();
  ERR_clear_error();
  // OpenSSL would otherwise ask for a passphrase on the terminal, with all games waiting.
  bool encrypted = false;
  SSL_CTX_set_default_passwd_cb_userdata(context.get(), &encrypted);
  SSL_CTX_set_default_passwd_cb(context.get(), [](char*, int, int, void* asked) {
    *static_cast<bool*>(asked) = true;
    return -1;
  });
  // The key comes first, so that one which does not fit is told from one that cannot be read.
  if (SSL_CTX_use_PrivateKey_file(context.get(), key.c_str(), SSL_FILETYPE_PEM) != 1) {
    const std::string cause = openssl_complaint();
    return failure(fmt::format("cannot read a private key from {}: {}", key.string(),
                               encrypted ? "it is locked with a passphrase" : cause));
  }
  if (SSL_CTX_use_certificate_chain_file(context.get(), chain.c_str()) != 1) {
    return failure(
        fmt::format("cannot read a certificate from {}: {}", chain.string(), openssl_complaint()));
  }
  SSL_CTX_set_default_passwd_cb(context.get(), nullptr);
  SSL_CTX_set_default_passwd_cb_userdata(context.get(), nullptr);
  if (SSL_CTX_check_private_key(context.get()) != 1) {
    ERR_clear_error();
    return failure(fmt::format("the key in {} does not belong to the first certificate in {}",
                               key.string(), chain.string()));
  }
  return from(std::move(context));
}

std::string Certificate::make_self_signed() {
  const Owned<EVP_PKEY> key(EVP_EC_gen("P-256"), EVP_PKEY_free);
  const Owned<X509> made(X509_new(), X509_free);
  const Owned<BIO> text(BIO_new(BIO_s_mem()), BIO_vfree);
  const Owned<X509_NAME> name(X509_NAME_new(), X509_NAME_free);
  X509* const certificate = made.get();
  const bool done =
      key && made && text && name && X509_set_version(certificate, X509_VERSION_3) == 1 &&
      ASN1_INTEGER_set_uint64(X509_get_serialNumber(certificate), secure_random() | 1U) == 1 &&
      X509_NAME_add_entry_by_txt(name.get(), "CN", MBSTRING_ASC,
                                 reinterpret_cast<const unsigned char*>("inarow"), -1, -1,
                                 0) == 1 &&
      X509_set_subject_name(certificate, name.get()) == 1 &&
      X509_set_issuer_name(certificate, name.get()) == 1 &&
      // Clients know the server by this very certificate, so it must not run out.
      ASN1_TIME_set_string_X509(X509_getm_notBefore(certificate), "20000101000000Z") == 1 &&
      ASN1_TIME_set_string_X509(X509_getm_notAfter(certificate), "99991231235959Z") == 1 &&
      X509_set_pubkey(certificate, key.get()) == 1 &&
      X509_sign(certificate, key.get(), EVP_sha256()) > 0 &&
      PEM_write_bio_X509(text.get(), certificate) == 1 &&
      PEM_write_bio_PrivateKey(text.get(), key.get(), nullptr, nullptr, 0, nullptr, nullptr) == 1;
  if (!done) throw std::runtime_error("cannot make a certificate: " + openssl_complaint());
  char* bytes = nullptr;
  const auto size = BIO_get_mem_data(text.get(), &bytes);
  return {bytes, static_cast<std::size_t>(size)};
}

Parsed<Certificate> Certificate::parse(std::string_view pem) {
  const auto text = [pem] {
    return Owned<BIO>(BIO_new_mem_buf(pem.data(), static_cast<int>(pem.size())), BIO_vfree);
  };
  const auto no_passphrase = [](char*, int, int, void*) { return -1; };
  const Owned<X509> certificate(PEM_read_bio_X509(text().get(), nullptr, no_passphrase, nullptr),
                                X509_free);
  const Owned<EVP_PKEY> key(PEM_read_bio_PrivateKey(text().get(), nullptr, no_passphrase, nullptr),
                            EVP_PKEY_free);
  auto context = make_tls_context();
  if (!certificate || !key ||
      SSL_CTX_use_cert_and_key(context.get(), certificate.get(), key.get(), nullptr, 1) != 1) {
    return failure(openssl_complaint());
  }
  return from(std::move(context));
}

Parsed<Certificate> Certificate::from(std::shared_ptr<SSL_CTX> context) {
  if (TlsEngine::set_up_server(context.get())) return Certificate(std::move(context));
  return failure("cannot set up TLS: " + openssl_complaint());
}

Certificate Certificate::kept_in(const std::filesystem::path& folder) {
  const std::filesystem::path file = file_in(folder);
  if (std::error_code error; !std::filesystem::exists(file, error)) {
    error = publish_file(file, make_self_signed());
    if (error) {
      throw std::runtime_error(
          fmt::format("cannot save a certificate as {}: {}. Check the permissions and free space",
                      file.string(), ascii_lower(error.message())));
    }
  }
  auto certificate = load(file, file);
  if (!certificate) {
    throw std::runtime_error(certificate.error() +
                             ". Restore it from a backup, or remove it to get a new fingerprint");
  }
  return std::move(*certificate);
}

std::string Certificate::fingerprint() const {
  return fingerprint_of(SSL_CTX_get0_certificate(context()));
}

Parsed<void> Certificate::check_dates() const {
  const X509* const certificate = SSL_CTX_get0_certificate(context());
  if (const auto* end = X509_get0_notAfter(certificate); X509_cmp_current_time(end) < 0) {
    return failure("the certificate expired on " + date_of(end));
  }
  if (const auto* start = X509_get0_notBefore(certificate); X509_cmp_current_time(start) > 0) {
    return failure("the certificate is not valid until " + date_of(start));
  }
  return {};
}

}  // namespace inarow
