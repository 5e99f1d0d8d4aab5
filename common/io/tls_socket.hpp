#pragma once

#include "common/io/certificate.hpp"
#include "common/io/socket.hpp"

namespace inarow {

/// The server's end of TLS over `accepted`, which has not been started. What is queued before the
/// handshake ends is sent after it, so the owner's own limits and deadlines cover the handshake.
/// A peer that does not speak TLS gets `plain_answer`, and is closed.
std::shared_ptr<Socket> accept_tls(EventLoop& loop, std::shared_ptr<Socket> accepted,
                                   const Certificate& certificate, std::string_view plain_answer);

/// The client's end over `connected`, which has not been started. `done` gets it once the server
/// has proved to be `server`, or else the error. Letting go of the returned socket before that
/// abandons the handshake.
[[nodiscard]] std::shared_ptr<Socket> connect_tls(EventLoop& loop,
                                                  std::shared_ptr<Socket> connected,
                                                  const Address& server, const TlsTicket& ticket,
                                                  std::function<void(SocketResult)> done);

}  // namespace inarow
