#pragma once

#include <vector>

#include "common/io/tls_records.hpp"

struct ssl_cipher_st;

namespace inarow {

struct TrafficSecrets {
  std::vector<unsigned char> sending;
  std::vector<unsigned char> receiving;
};

/// A server's end of the record protocol of TLS 1.3 (RFC 8446, 5 and 7), on OpenSSL's ciphers.
/// OpenSSL's own connection keeps 16 KiB that only a handshake needs, and most players sit idle for
/// hours; this keeps the two keys. `sent` is the number of records that the handshake has already
/// sealed under the sending secret. Null for a cipher that it does not know.
std::unique_ptr<TlsRecords> make_tls13_records(const ssl_cipher_st* suite, TrafficSecrets secrets,
                                               std::uint64_t sent);

}  // namespace inarow
