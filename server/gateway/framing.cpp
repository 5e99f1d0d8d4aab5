// The Gateway's work between bytes and messages, over TCP and over a WebSocket.

#include <fmt/format.h>

#include "common/io/address/tls_error.hpp"
#include "server/gateway/gateway.hpp"
#include "server/gateway/http_date.hpp"
#include "server/monitoring/journal.hpp"

namespace inarow::server {
namespace {

bool looks_like_http(std::string_view bytes) {
  return bytes.starts_with("GET ") || bytes.starts_with("HEAD ") || bytes.starts_with("POST ");
}

std::string answer_to_http() {
  return fmt::format(
      "HTTP/1.1 400 Bad Request\r\nContent-Type: text/plain\r\nConnection: close\r\n{}\r\n"
      "This is an inarow game server, not a web server. Connect to it with: inarow join ADDRESS\n",
      http_date_line());
}

Refusal refusal_of(FrameError error, std::int64_t limit) {
  if (error == FrameError::bad_length) {
    return {v1::ERROR_CODE_BAD_FRAME, "a frame must start with its length, as a varint"};
  }
  return {v1::ERROR_CODE_FRAME_TOO_LARGE, fmt::format("a frame may hold {} bytes", limit)};
}

}  // namespace

bool Gateway::turn_away_stranger(ConnectionId id, std::string_view bytes) {
  if (looks_like_http(bytes)) {
    transport_.send(id, answer_to_http(), Transport::Audience::player);
    transport_.close(id);
    forget(id);
  } else if (bytes.size() > 1 && could_be_tls(bytes)) {
    dismiss(id, {v1::ERROR_CODE_BAD_FRAME, "this port does not speak TLS"});
  }
  return !peers_.contains(id);
}

void Gateway::read_frame(ConnectionId id, Peer& peer, std::string_view& bytes) {
  if (peer.websocket) {
    if (const auto fine = read_websocket(id, peer, bytes); !fine) dismiss(id, fine.error());
    return;
  }
  const auto frame = peer.decoder.next(bytes);
  if (!frame) return dismiss(id, refusal_of(frame.error(), limits_.frame_bytes));
  if (!*frame) return;
  if (const auto fine = on_frame(id, peer, **frame); !fine) dismiss(id, fine.error());
}

Refusable<> Gateway::read_websocket(ConnectionId id, Peer& peer, std::string_view& bytes) {
  using Kind = WebSocket::Arrival::Kind;
  const auto arrival = peer.websocket->next(bytes);
  if (!arrival) return tl::unexpected(arrival.error());
  if (!*arrival) return {};
  const auto [kind, payload] = **arrival;
  if (kind == Kind::message) return on_frame(id, peer, payload);
  if (kind == Kind::close) {
    if (!peer.closed) {
      transport_.send(id, peer.websocket->close(std::nullopt), Transport::Audience::player);
      transport_.close(id);
    }
    forget(id);
    return {};
  }
  if (kind == Kind::ping && !peer.closed && !peer.slow) {
    queue(id, peer, WebSocket::pong(payload), Transport::Audience::player);
  }
  return count_refusal(peer);
}

std::string_view Gateway::bytes_for(ConnectionId id, Peer& peer, Outgoing& message) {
  if (!peer.speaks_json() || peer.origin.trusted)
    return message.for_websocket(peer.websocket->form());
  // The first who needs the JSON pays for it.
  const Instant began = transport_.stopwatch();
  const std::string_view text = message.for_websocket(WebSocket::Form::text);
  charge(id, peer.share, transport_.stopwatch() - began);
  return text;
}

void Gateway::say_goodbye(ConnectionId id, const Origin& origin, const WebSocket* websocket,
                          const Refusal& cause) {
  v1::ServerMessage message;
  *message.mutable_goodbye() = wire::write(cause);
  std::string bytes;
  if (websocket == nullptr) {
    bytes = framed(message);
  } else {
    if (websocket->form() != WebSocket::Form::undecided) {
      bytes = WebSocket::frame(websocket->form(), message.SerializeAsString());
    }
    bytes += websocket->close(cause);
  }
  transport_.send(id, bytes, Transport::Audience::player);
  transport_.close(id);
  counters_.count_refusal(cause.code);
  journal_goodbye(origin, cause);
}

}  // namespace inarow::server
