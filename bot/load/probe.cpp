#include "bot/load/probe.hpp"

#include <fmt/format.h>
#include <google/protobuf/arena.h>

#include <array>
#include <stdexcept>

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

Probe::Probe(EventLoop& loop, const Address& address, const std::string& name,
             const std::string& token, OnMessage on_message)
    : on_message_(std::move(on_message)) {
  attempt_ = connect(loop, address, [this, address, name, token](SocketResult socket) {
    if (!socket) {
      throw std::runtime_error(
          fmt::format("cannot reach {}: {}. Use the address that inarow-server prints",
                      address.server(), socket.error().message()));
    }
    socket_ = std::move(*socket);
    socket_->start(*this);
    v1::ClientMessage request;
    v1::Hello& hello = *request.mutable_hello();
    hello.set_protocol_version(protocol_version);
    hello.set_name(name);
    hello.set_token(token);
    hello.set_bot(true);
    ask(request);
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
  append_frame(bytes, message);
  socket_->queue(bytes);
  socket_->flush();
}

void Probe::on_bytes(std::string_view bytes) {
  alignas(8) std::array<char, 4096> space;
  google::protobuf::Arena arena(space.data(), space.size());
  while (true) {
    const auto frame = decoder_.next(bytes);
    expect(frame.has_value(), "it sends frames");
    if (!*frame) return;
    auto& message = *v1::ServerMessage::default_instance().New(&arena);
    expect(parse_frame(**frame, message), "each frame is a ServerMessage");
    on_message(message);
  }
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
