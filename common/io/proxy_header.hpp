#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace inarow {

/// What a TCP proxy sends before its client's bytes: the PROXY protocol, version 1 or 2.
struct ProxyHeader {
  enum class Status : std::uint8_t { incomplete, read, malformed };

  /// Of the first bytes of a connection. If they are no header at all, it is `read`, and empty.
  static ProxyHeader parse(std::string_view bytes);

  Status status = Status::read;
  std::size_t size = 0;
  /// The client's IP address. Empty for a connection of the proxy's own, such as a health check.
  std::string client;
};

}  // namespace inarow
