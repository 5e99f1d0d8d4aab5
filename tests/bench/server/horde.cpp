#include "tests/bench/server/horde.hpp"

#include <arpa/inet.h>
#include <google/protobuf/io/coded_stream.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <unistd.h>

#include <random>
#include <system_error>

#include "bot/load/websocket_client.hpp"
#include "common/protocol/abilities.hpp"

namespace inarow::bench {
namespace {

namespace ws = load::websocket;

Instant now() { return std::chrono::steady_clock::now(); }

/// A message starts with its request id, if it has one.
std::uint32_t request_id_in(std::string_view payload) {
  google::protobuf::io::CodedInputStream stream(
      reinterpret_cast<const std::uint8_t*>(payload.data()), static_cast<int>(payload.size()));
  std::uint32_t id = 0;
  return stream.ReadTag() == 8 && stream.ReadVarint32(&id) ? id : 0;
}

}  // namespace

Horde::Horde(const char* from, int port, int size, std::string names, bool websocket)
    : from_(from),
      port_(port),
      names_(std::move(names)),
      websocket_(websocket),
      last_id_(std::uint64_t{std::random_device()()} << 32U) {
  for (int number = 0; number < size; ++number) reconnect(members.emplace_back(Member{number}));
}

Horde::~Horde() {
  for (const Member& member : members) close(member.descriptor);
}

void Horde::reconnect(Member& member) {
  if (member.descriptor >= 0) close(member.descriptor);
  member = {.number = member.number, .descriptor = socket(AF_INET, SOCK_STREAM, 0)};
  sockaddr_in own{.sin_family = AF_INET};
  inet_pton(AF_INET, from_, &own.sin_addr);
  const sockaddr_in server{
      AF_INET, htons(static_cast<std::uint16_t>(port_)), {htonl(INADDR_LOOPBACK)}};
  const int yes = 1;
  setsockopt(member.descriptor, IPPROTO_TCP, TCP_NODELAY, &yes, sizeof yes);
  setsockopt(member.descriptor, IPPROTO_IP, IP_BIND_ADDRESS_NO_PORT, &yes, sizeof yes);
  if (bind(member.descriptor, reinterpret_cast<const sockaddr*>(&own), sizeof own) != 0 ||
      connect(member.descriptor, reinterpret_cast<const sockaddr*>(&server), sizeof server) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot connect");
  }
  if (websocket_) {
    const std::string handshake = ws::handshake("127.0.0.1");
    send(member.descriptor, handshake.data(), handshake.size(), MSG_NOSIGNAL);
  }
  v1::ClientMessage message;
  *message.mutable_hello()->mutable_abilities() = Abilities::all().write();
  message.mutable_hello()->set_protocol_version(protocol_version);
  if (!names_.empty()) message.mutable_hello()->set_name(names_ + std::to_string(member.number));
  message.mutable_hello()->set_token("the token of them all");
  message.mutable_hello()->set_attended(true);
  ask(member, message);
}

void Horde::write(Member& member, const v1::ClientMessage& message) const {
  if (!websocket_) return append_frame(member.unsent, message);
  member.unsent += ws::frame(ws::Opcode::binary, message.SerializeAsString());
}

void Horde::ask(Member& member, v1::ClientMessage request) {
  request.set_request_id(static_cast<std::uint32_t>(++last_id_));
  edit_seek(request, [this](auto& body) {
    if (body.seek_id() == 0) body.set_seek_id(last_id_);
  });
  write(member, request);
  // The large ones are made anew, and not worth keeping.
  v1::ClientMessage& kept = member.open[request.request_id()];
  if (request.GetCachedSize() < 4096) kept = std::move(request);
}

bool Horde::idle() const {
  return std::ranges::all_of(
      members, [](const Member& member) { return member.open.empty() && member.held.empty(); });
}

void Horde::top_up(Member& member) {
  if (!member.welcomed || now() < member.held_until) return;
  if (!member.held.empty()) {
    ask(member, std::move(member.held.front()));
    member.held.pop_front();
    member.held_until = now() + Millis{20};
    return;
  }
  while (next && member.open.size() < depth && member.unsent.size() < (64U << 10U)) {
    v1::ClientMessage request = next(member);
    if (request.body_case() == v1::ClientMessage::BODY_NOT_SET) return;
    ++member.made;
    ask(member, std::move(request));
  }
}

void Horde::run_until(const std::function<bool()>& done) {
  std::vector<pollfd> watched(members.size());
  do {
    for (Member& member : members) {
      top_up(member);
      if (!member.unsent.empty() && (member.upgraded || !websocket_)) {
        const ssize_t sent = send(member.descriptor, member.unsent.data(), member.unsent.size(),
                                  MSG_DONTWAIT | MSG_NOSIGNAL);
        member.unsent.erase(0, std::max<ssize_t>(sent, 0));
      }
      watched[member.number] = {member.descriptor,
                                static_cast<short>(reads || !member.welcomed ? POLLIN : POLLRDHUP)};
    }
    // Replies gather meanwhile, which saves this process most of its system calls.
    usleep(2000);
    poll(watched.data(), watched.size(), 10);
    for (Member& member : members) {
      if (watched[member.number].revents != 0) read(member);
    }
  } while (!done());
}

void Horde::read(Member& member) {
  static std::string buffer(256U << 10U, '\0');
  const ssize_t count = recv(member.descriptor, buffer.data(), buffer.size(), MSG_DONTWAIT);
  if (count <= 0) return comes_back ? reconnect(member) : void();
  std::string_view bytes(buffer.data(), count);
  const std::string joined = member.unread.empty() ? "" : member.unread.append(bytes);
  if (!joined.empty()) bytes = joined;
  while (const auto message = take_message(member, bytes)) {
    const bool was_welcomed = member.welcomed;
    on_frame(member, *message);
    // It has connected anew, and the rest is from the old connection.
    if (was_welcomed && !member.welcomed) return;
  }
  member.unread = bytes;
}

std::optional<std::string_view> Horde::take_message(Member& member, std::string_view& bytes) const {
  if (!websocket_) return bytes.empty() ? std::nullopt : member.decoder.next(bytes).value();
  if (!member.upgraded) {
    const std::size_t end = bytes.find("\r\n\r\n");
    if (end == std::string_view::npos) return std::nullopt;
    bytes.remove_prefix(end + 4);
    member.upgraded = true;
  }
  const auto frame = ws::take_frame(bytes);
  return frame && frame->opcode == ws::Opcode::binary ? std::optional(frame->payload)
                                                      : std::nullopt;
}

void Horde::on_frame(Member& member, std::string_view payload) {
  auto request = member.open.extract(request_id_in(payload));
  v1::ServerMessage message;
  if (payload.size() < 8192 && (on_message || payload.size() < 256)) parse_frame(payload, message);
  member.welcomed |= request && request.mapped().has_hello() && !message.has_error();
  served += request && !message.has_error() ? 1 : 0;
  if (message.has_ping()) {
    v1::ClientMessage pong;
    pong.mutable_pong()->set_nonce(message.ping().nonce());
    write(member, pong);
  } else if (message.error().code() == v1::ERROR_CODE_RATE_LIMITED) {
    if (!member.welcomed) return;
    member.held.push_back(std::move(request.mapped()));
    member.held_until = now() + Millis{message.error().retry_after_ms()};
  } else if (on_message) {
    on_message(member, message);
  }
}

}  // namespace inarow::bench
