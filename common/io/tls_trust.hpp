#pragma once

#include <memory>

#include "common/io/address/address.hpp"
#include "common/io/address/tls_error.hpp"
#include "common/io/socket.hpp"

struct ssl_st;

namespace inarow {

using TlsState = std::unique_ptr<ssl_st, void (*)(ssl_st*)>;

/// A client's end, whose handshake fails unless the server has the certificate with the address's
/// fingerprint or, without one, a chain from the system's authorities to the address's host.
/// `server` must outlive the handshake. A `ticket` from an earlier connection to it stands in for
/// that check. Null if memory has run out.
TlsState client_state_for(const Address& server, const TlsTicket& ticket);

/// Why that handshake has failed.
TlsError handshake_error(const ssl_st* state);

}  // namespace inarow
