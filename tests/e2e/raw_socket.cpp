#include "tests/e2e/raw_socket.hpp"

#include <arpa/inet.h>
#include <fcntl.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <stdexcept>

#include "common/protocol/abilities.hpp"

namespace inarow::test {
namespace {

int checked(int result) {
  if (result < 0) throw std::system_error(errno, std::generic_category());
  return result;
}

int prepared(int descriptor) {
  const timeval minute{60, 0};
  const int yes = 1;
  checked(descriptor);
  fcntl(descriptor, F_SETFD, FD_CLOEXEC);
  setsockopt(descriptor, SOL_SOCKET, SO_RCVTIMEO, &minute, sizeof minute);
  setsockopt(descriptor, SOL_SOCKET, SO_SNDTIMEO, &minute, sizeof minute);
  setsockopt(descriptor, IPPROTO_TCP, TCP_NODELAY, &yes, sizeof yes);
  return descriptor;
}

sockaddr_in loopback(int port) {
  sockaddr_in address{};
  address.sin_family = AF_INET;
  address.sin_port = htons(static_cast<std::uint16_t>(port));
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  return address;
}

}  // namespace

v1::ClientMessage hello(const std::string& name) {
  v1::ClientMessage message;
  message.set_request_id(1);
  message.mutable_hello()->set_protocol_version(protocol_version);
  message.mutable_hello()->set_name(name);
  message.mutable_hello()->set_token("a token that is long enough");
  *message.mutable_hello()->mutable_abilities() = Abilities::all().write();
  return message;
}

RawSocket::RawSocket(int descriptor) : descriptor_(prepared(descriptor)) {}

RawSocket::RawSocket(const std::string& address, const char* from)
    : RawSocket(socket(AF_INET, SOCK_STREAM, 0)) {
  if (from != nullptr) {
    sockaddr_in own = loopback(0);
    inet_pton(AF_INET, from, &own.sin_addr);
    checked(bind(descriptor_, reinterpret_cast<const sockaddr*>(&own), sizeof own));
  }
  sockaddr_in server = loopback(std::stoi(address.substr(address.find(':') + 1)));
  if (address.starts_with("127.")) {
    inet_pton(AF_INET, address.substr(0, address.find(':')).c_str(), &server.sin_addr);
  }
  checked(connect(descriptor_, reinterpret_cast<const sockaddr*>(&server), sizeof server));
}

RawSocket::~RawSocket() { close(descriptor_); }

bool RawSocket::send(std::string_view bytes) const {
  return write(descriptor_, bytes.data(), bytes.size()) == std::ssize(bytes);
}

void RawSocket::close_our_half() const { shutdown(descriptor_, SHUT_WR); }

std::string RawSocket::read_some() const {
  std::array<char, 4096> buffer{};
  // NOLINTNEXTLINE(clang-analyzer-unix.BlockInCriticalSection): it overlooks an earlier unlock.
  const ssize_t size = read(descriptor_, buffer.data(), buffer.size());
  if (size < 0 && errno == EAGAIN) throw std::runtime_error("nothing came for a minute");
  return {buffer.data(), static_cast<std::size_t>(std::max<ssize_t>(size, 0))};
}

std::optional<std::string> RawSocket::read_frame() {
  while (true) {
    std::string_view rest = unread_;
    const std::optional<std::string> frame(decoder_.next(rest).value());
    unread_ = frame ? std::string(rest) : read_some();
    if (frame || unread_.empty()) return frame;
  }
}

v1::ServerMessage RawSocket::answer() {
  v1::ServerMessage message;
  while (const auto frame = read_frame()) {
    parse_frame(*frame, message);
    if (message.request_id() != 0 || message.has_error() || message.has_goodbye()) return message;
  }
  return {};
}

v1::ServerMessage RawSocket::ask(v1::ClientMessage request) {
  request.set_request_id(1);
  send(framed(request));
  return answer();
}

RawListener::RawListener() : descriptor_(prepared(socket(AF_INET, SOCK_STREAM, 0))) {
  const sockaddr_in any_port = loopback(0);
  checked(bind(descriptor_, reinterpret_cast<const sockaddr*>(&any_port), sizeof any_port));
  checked(listen(descriptor_, 8));
}

RawListener::~RawListener() { close(descriptor_); }

std::string RawListener::address() const {
  sockaddr_in own{};
  socklen_t size = sizeof own;
  getsockname(descriptor_, reinterpret_cast<sockaddr*>(&own), &size);
  return "127.0.0.1:" + std::to_string(ntohs(own.sin_port));
}

RawSocket RawListener::accept() const { return RawSocket(::accept(descriptor_, nullptr, nullptr)); }

}  // namespace inarow::test
