#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

/// As much of a WebSocket's client as it takes to measure and to test our own server. It shares no
/// code with the server's end.
namespace inarow::load::websocket {

enum class Opcode : std::uint8_t { more = 0, text = 1, binary = 2, close = 8, ping = 9, pong = 10 };

struct Frame {
  Opcode opcode{};
  std::string_view payload;
};

/// With the key of RFC 6455's example. Each of `headers` ends in CR LF.
inline std::string handshake(const std::string& host, const std::string& headers = {}) {
  return "GET /ws HTTP/1.1\r\nHost: " + host +
         "\r\nUpgrade: websocket\r\nConnection: keep-alive, Upgrade\r\nSec-WebSocket-Version: "
         "13\r\n"
         "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n" +
         headers + "\r\n";
}

/// For a payload under 64 KiB.
inline std::string frame(Opcode opcode, std::string_view payload, bool is_last = true) {
  constexpr std::string_view mask = "mask";
  const std::size_t size = payload.size();
  std::string bytes{static_cast<char>(static_cast<unsigned>(opcode) | (is_last ? 0x80U : 0U)),
                    static_cast<char>(0x80U | std::min<std::size_t>(size, 126))};
  if (size >= 126) bytes += {static_cast<char>(size >> 8U), static_cast<char>(size)};
  bytes += mask;
  for (std::size_t i = 0; i < size; ++i) bytes += static_cast<char>(payload[i] ^ mask[i % 4]);
  return bytes;
}

/// Takes a server's frame off the front of `bytes`, if it is whole.
inline std::optional<Frame> take_frame(std::string_view& bytes) {
  if (bytes.size() < 2) return std::nullopt;
  const auto byte = [bytes](std::size_t i) { return static_cast<std::uint8_t>(bytes[i]); };
  const std::size_t header = byte(1) == 126 ? 4 : byte(1) == 127 ? 10 : 2;
  if (bytes.size() < header) return std::nullopt;
  std::size_t size = header == 2 ? byte(1) : 0;
  for (std::size_t i = 2; i < header; ++i) size = size << 8U | byte(i);
  if (bytes.size() - header < size) return std::nullopt;
  const Frame taken{static_cast<Opcode>(byte(0) & 0x0FU), bytes.substr(header, size)};
  bytes.remove_prefix(header + size);
  return taken;
}

}  // namespace inarow::load::websocket
