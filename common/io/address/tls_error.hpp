#pragma once

#include <string_view>
#include <system_error>

namespace inarow {

/// Why a client will not talk to the server that it reached. Trying again would end the same way.
enum class TlsError : std::uint8_t {
  not_tls = 1,
  wrong_fingerprint,
  no_authority,
  wrong_host,
  out_of_date,
  bad_certificate,
  handshake_failed,
};

const std::error_category& tls_category();

inline std::error_code make_error_code(TlsError error) {
  return {static_cast<int>(error), tls_category()};
}

/// Whether a peer's first bytes can be a TLS handshake or alert. No valid frame of ours starts
/// with two such bytes, since the second would name field 0.
constexpr bool could_be_tls(std::string_view bytes) {
  return (bytes.starts_with('\x16') || bytes.starts_with('\x15')) &&
         (bytes.size() == 1 || bytes[1] == '\x03');
}

}  // namespace inarow
