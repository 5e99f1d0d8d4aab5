#include "bot/load/probe.hpp"

#include <fmt/format.h>
#include <google/protobuf/arena.h>

#include <array>
#include <stdexcept>

#include "bot/load/websocket_client.hpp"
#include "common/protocol/abilities.hpp"
#include "common/text/unicode.hpp"

namespace inarow::load {
namespace {

[[noreturn]] void throw_refusal(const v1::Error& error) {
  if (error.code() == v1::ERROR_CODE_WRONG_KEY ||
      error.code() == v1::ERROR_CODE_REGISTRATION_CLOSED) {
    throw std::runtime_error(
        "the server takes no new names freely. Use a scratch server that does");
  }
  const bool by_address = error.code() == v1::ERROR_CODE_TOO_MANY_CONNECTIONS ||
                          error.code() == v1::ERROR_CODE_TOO_MANY_NAMES ||
                          error.code() == v1::ERROR_CODE_RATE_LIMITED;
  throw std::runtime_error(
      fmt::format("the server refused: {}{}", printable(error.reason(), 200),
                  by_address ? ". Start it with --trust for this machine's address" : ""));
}

}  // namespace

void expect(bool holds, const char* promise) {
  if (!holds) throw std::runtime_error(std::string("the server broke a promise: ") + promise);
}

Probe::Probe(EventLoop& loop, const Target& target, const std::string& name,
             const std::string& token, OnMessage on_message)
    : on_message_(std::move(on_message)), websocket_(target.websocket) {
  attempt_ = connect(loop, target.address, [this, target, name, token](SocketResult socket) {
    if (!socket) {
      throw std::runtime_error(
          fmt::format("cannot reach {}: {}. Use the address that inarow-server prints",
                      target.address.server(), socket.error().message()));
    }
    socket_ = std::move(*socket);
    socket_->start(*this);
    v1::ClientMessage request;
    v1::Hello& hello = *request.mutable_hello();
    hello.set_protocol_version(protocol_version);
    hello.set_name(name);
    hello.set_token(token);
    hello.set_bot(true);
    *hello.mutable_abilities() = Abilities::all().write();
    if (!websocket_) return ask(request);
    hello_ = std::move(request);
    socket_->queue(websocket::handshake(target.address.endpoint()));
    socket_->flush();
  });
}

Probe::~Probe() {
  if (socket_) socket_->abort();
}

void Probe::ask(v1::ClientMessage& request) {
  request.set_request_id(++asked_);
  send(request);
}

void Probe::send(const v1::ClientMessage& message) {
  thread_local std::string bytes;
  bytes.clear();
  if (websocket_) {
    bytes = websocket::frame(websocket::Opcode::binary, message.SerializeAsString());
  } else {
    append_frame(bytes, message);
  }
  socket_->queue(bytes);
  socket_->flush();
}

void Probe::on_bytes(std::string_view bytes) {
  if (websocket_) return read_websocket(bytes);
  while (true) {
    const auto frame = decoder_.next(bytes);
    expect(frame.has_value(), "it sends frames");
    if (!*frame) return;
    on_frame(**frame);
  }
}

void Probe::read_websocket(std::string_view bytes) {
  std::string_view rest = unread_ += bytes;
  if (hello_) {
    const std::size_t end = rest.find("\r\n\r\n");
    if (end == std::string_view::npos) return;
    expect(rest.starts_with("HTTP/1.1 101"), "it has a WebSocket at /ws");
    rest.remove_prefix(end + 4);
    ask(*hello_);
    hello_.reset();
  }
  while (const auto frame = websocket::take_frame(rest)) {
    if (frame->opcode == websocket::Opcode::close) on_closed(printable(frame->payload.substr(2)));
    on_frame(frame->payload);
  }
  unread_.erase(0, unread_.size() - rest.size());
}

void Probe::on_frame(std::string_view payload) {
  alignas(8) std::array<char, 4096> space;
  google::protobuf::Arena arena(space.data(), space.size());
  auto& message = *v1::ServerMessage::default_instance().New(&arena);
  expect(parse_frame(payload, message), "each frame is a ServerMessage");
  on_message(message);
}

void Probe::on_message(const v1::ServerMessage& message) {
  if (message.has_error()) throw_refusal(message.error());
  if (message.has_goodbye()) throw_refusal(message.goodbye());
  if (message.has_ping()) {
    v1::ClientMessage pong;
    pong.mutable_pong()->set_nonce(message.ping().nonce());
    return send(pong);
  }
  if (message.request_id() != 0) {
    expect(message.request_id() <= asked_ && ++answered_ <= asked_, "a request has one reply");
  }
  on_message_(message);
}

void Probe::on_closed(const std::string& cause) {
  throw std::runtime_error("a connection was lost: " + ascii_lower(cause));
}

}  // namespace inarow::load
