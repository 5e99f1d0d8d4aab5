#pragma once

#include <string>

#include "common/io/socket.hpp"

namespace inarow::server {

/// A request for a WebSocket that has been granted, on its way to the game thread.
struct Upgrade {
  Socket::Parcel socket;
  /// The answer to the request, which is still to be sent.
  std::string answer;
  /// The client's IP address, which behind a proxy is not the socket's.
  std::string peer;
  bool watch_only = false;
  /// As `Origin::secure`.
  bool secure = false;
  /// What the page's cookie holds, if it has one: a name, a space and a token.
  std::string cookie;
  /// It is from a browser on the server's own machine.
  bool is_local = false;
};

}  // namespace inarow::server
