#pragma once

#include "common/protocol/frame.hpp"
#include "server/websocket/websocket.hpp"

namespace inarow::server {

/// A message in the forms that connections take, each made at most once however many get it.
class Outgoing {
 public:
  /// Of a message after its length, as TCP has it.
  explicit Outgoing(std::string_view delimited) : delimited_(delimited) {}

  std::string_view for_tcp() const { return delimited_; }
  std::string_view for_websocket(WebSocket::Form form);

 private:
  std::string_view delimited_;
  std::string binary_;
  std::string text_;
};

/// Between one connection's bytes and its messages. Nothing else needs to know whether that is a
/// plain TCP connection or a WebSocket.
class Framing {
 public:
  /// A WebSocket's handshake is over before the gateway hears of it.
  enum class Carrier : std::uint8_t { tcp, websocket };
  enum class Stranger : std::uint8_t { none, http, tls };
  /// Over TCP it is always a message.
  using Arrival = WebSocket::Arrival;

  Framing(Carrier carrier, std::int64_t max_frame_bytes);

  /// The other protocol that `bytes` are of, if they are the connection's first.
  Stranger recognise(std::string_view bytes);
  static std::string answer_to_http();

  /// Takes the next frame off `bytes`, if it is whole. As `FrameDecoder::next`.
  Refusable<std::optional<Arrival>> next(std::string_view& bytes);

  std::string_view bytes_for(Outgoing& message) const {
    return websocket_ ? message.for_websocket(websocket_->form()) : message.for_tcp();
  }
  bool speaks_json() const { return websocket_ && websocket_->form() == WebSocket::Form::text; }

  /// The last bytes for a connection that is dismissed.
  std::string goodbye(const Refusal& cause) const;
  /// For a WebSocket whose client has said that it closes.
  std::string answer_to_close() const { return websocket_->close(std::nullopt); }

 private:
  std::int64_t max_frame_bytes_;
  /// One or the other is used.
  FrameDecoder decoder_;
  std::unique_ptr<WebSocket> websocket_;
  bool has_spoken_ = false;
};

}  // namespace inarow::server
