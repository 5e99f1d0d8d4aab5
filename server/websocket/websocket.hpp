#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "common/protocol/wire.hpp"

namespace inarow::server {

/// The server's end of a WebSocket (RFC 6455) after its handshake, as bytes in and bytes out.
class WebSocket {
 public:
  /// How its messages are written. It is that of the client's first.
  enum class Form : std::uint8_t { undecided, binary, text };

  struct Arrival {
    enum class Kind : std::uint8_t { message, ping, pong, close };

    Kind kind = Kind::message;
    /// For a message, a ClientMessage's bytes whatever its form. Valid until the next call.
    std::string_view payload;
  };

  explicit WebSocket(std::size_t max_message_bytes);
  ~WebSocket();

  /// As `FrameDecoder::next`.
  Refusable<std::optional<Arrival>> next(std::string_view& input);

  Form form() const { return form_; }

  /// The value of Sec-WebSocket-Accept for a client's key.
  static std::string accept_for(std::string_view key);

  /// The frame for a ServerMessage's bytes.
  static std::string frame(Form form, std::string_view message);
  static std::string pong(std::string_view payload);
  /// Without a cause, it answers the client's own.
  std::string close(const std::optional<Refusal>& cause) const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
  Form form_ = Form::undecided;
};

}  // namespace inarow::server
