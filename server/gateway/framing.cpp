#include "server/gateway/framing.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "common/io/address/tls_error.hpp"
#include "server/gateway/http_date.hpp"

namespace inarow::server {

std::string_view Outgoing::for_websocket(WebSocket::Form form) {
  std::string& frame = form == WebSocket::Form::text ? text_ : binary_;
  if (frame.empty()) {
    const auto last_of_length =
        std::ranges::find_if(delimited_, [](unsigned char byte) { return byte < 0x80; });
    frame = WebSocket::frame(form, {last_of_length + 1, delimited_.end()});
  }
  return frame;
}

Framing::Framing(Carrier carrier, std::int64_t max_frame_bytes)
    : max_frame_bytes_(max_frame_bytes), decoder_(max_frame_bytes) {
  if (carrier == Carrier::websocket) websocket_ = std::make_unique<WebSocket>(max_frame_bytes);
}

Framing::Stranger Framing::recognise(std::string_view bytes) {
  if (std::exchange(has_spoken_, true) || websocket_) return Stranger::none;
  if (bytes.starts_with("GET ") || bytes.starts_with("HEAD ") || bytes.starts_with("POST ")) {
    return Stranger::http;
  }
  return bytes.size() > 1 && could_be_tls(bytes) ? Stranger::tls : Stranger::none;
}

std::string Framing::answer_to_http() {
  return fmt::format(
      "HTTP/1.1 400 Bad Request\r\nContent-Type: text/plain\r\nConnection: close\r\n{}\r\n"
      "This is an inarow game server, not a web server. Connect to it with: inarow join ADDRESS\n",
      http_date_line());
}

Refusable<std::optional<Framing::Arrival>> Framing::next(std::string_view& bytes) {
  if (websocket_) return websocket_->next(bytes);
  const auto frame = decoder_.next(bytes);
  if (frame) return *frame ? std::optional(Arrival{.payload = **frame}) : std::nullopt;
  if (frame.error() == FrameError::bad_length) {
    return refuse(v1::ERROR_CODE_BAD_FRAME, "a frame must start with its length, as a varint");
  }
  return refuse(v1::ERROR_CODE_FRAME_TOO_LARGE,
                fmt::format("a frame may hold {} bytes", max_frame_bytes_));
}

std::string Framing::goodbye(const Refusal& cause) const {
  v1::ServerMessage message;
  *message.mutable_goodbye() = wire::write(cause);
  if (!websocket_) return framed(message);
  if (websocket_->form() == WebSocket::Form::undecided) return websocket_->close(cause);
  return WebSocket::frame(websocket_->form(), message.SerializeAsString()) +
         websocket_->close(cause);
}

}  // namespace inarow::server
