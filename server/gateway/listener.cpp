#include "server/gateway/listener.hpp"

#include <fmt/format.h>

#include "common/io/socket.hpp"
#include "common/io/tls_socket.hpp"
#include "server/gateway/errors.hpp"
#include "server/monitoring/journal.hpp"

namespace inarow::server {
namespace {

constexpr Millis linger{1000};
/// Sockets that are being closed still hold descriptors, so only this many get to take their time.
constexpr int most_lingering = 32;
/// For those, and for the database, the log and the event loop.
constexpr std::int64_t spare_descriptors = most_lingering + 32;
constexpr int spectators_a_round = 128;

std::unique_ptr<Acceptor> listen_on(EventLoop& loop, const Address& address,
                                    const std::function<void(SocketResult)>& on_socket,
                                    const std::vector<Subnet>& tcp_proxies) {
  try {
    return std::make_unique<Acceptor>(loop, address, on_socket, tcp_proxies);
  } catch (const std::system_error& error) {
    // All interfaces, on a machine that has no IPv6.
    if (address.host == "::" && error.code() == std::errc::address_family_not_supported) {
      return listen_on(loop, address.with_host("0.0.0.0"), on_socket, tcp_proxies);
    }
    throw CannotListen(fmt::format(
        "cannot listen on {}: {}. {}", address.endpoint(), ascii_lower(error.code().message()),
        error.code() == std::errc::address_in_use
            ? "Stop the program that has that port, or choose another with --listen"
            : "Choose another address or port with --listen"));
  }
}

/// In the clear, for a client that has come to a TLS port without it.
std::string_view goodbye_to_plain_client() {
  static const std::string bytes = [] {
    v1::ServerMessage message;
    *message.mutable_goodbye() = wire::write(
        Refusal{v1::ERROR_CODE_BAD_FRAME,
                "this server speaks TLS only. Use its whole address, which starts with tls://"});
    return framed(message);
  }();
  return bytes;
}

}  // namespace

void Listener::Channel::on_bytes(std::string_view bytes) {
  listener_.inbox_ += bytes;
  listener_.arrivals_.emplace_back(id_, bytes.size());
  listener_.on_activity_();
}

void Listener::Channel::on_handshake_due(const HandshakeStep& step) {
  handshake_step = std::make_unique<HandshakeStep>(step);
  if (closing) {
    listener_.turn_away(id_);
  } else {
    listener_.gateway_->on_handshake_due(id_, EventLoop::now());
  }
  listener_.on_activity_();
}

bool Listener::Channel::on_half_closed() {
  listener_.deliver();
  listener_.gateway_->on_half_closed(id_, EventLoop::now());
  listener_.on_activity_();
  return true;
}

void Listener::Channel::on_closed(const std::string& /*cause*/) {
  listener_.deliver();
  if (closing) --listener_.lingering_;
  listener_.handshakes_.forget(static_cast<std::uint64_t>(id_));
  listener_.gateway_->on_closed(id_, EventLoop::now());
  listener_.on_activity_();
  listener_.closed_ids_.push_back(id_);
  listener_.channels_.erase(id_);
}

Listener::Listener(EventLoop& loop, const Address& address, std::optional<Certificate> certificate,
                   std::vector<Subnet> trusted, const std::vector<Subnet>& tcp_proxies,
                   Task on_activity)
    : loop_(loop),
      certificate_(std::move(certificate)),
      trusted_(std::move(trusted)),
      on_activity_(std::move(on_activity)),
      acceptor_(listen_on(
          loop, address, [this](SocketResult socket) { on_socket(std::move(socket)); },
          tcp_proxies)),
      address_(acceptor_->address()),
      handshakes_(loop, [this](std::uint64_t id) {
        channels_.find(ConnectionId{id})->socket->close(Millis::zero());
      }) {}

void Listener::on_socket(SocketResult socket) {
  if (!socket) {
    if (!std::exchange(accept_failing_, true)) {
      journal(LogLevel::warning, "cannot accept connections for now: " + socket.error().message());
    }
    return;
  }
  accept_failing_ = false;
  // The gateway hears of it before the handshake, which so counts against the limits on
  // connections and must fit in the time for a hello.
  if (certificate_) {
    *socket = accept_tls(loop_, std::move(*socket), *certificate_, goodbye_to_plain_client());
  }
  Origin origin = Subnet::origin_of((*socket)->peer(), trusted_);
  origin.secure = certificate_ || Subnet::is_loopback((*socket)->peer());
  gateway_->on_opened(take(std::move(*socket)), origin, EventLoop::now());
  on_activity_();
}

void Listener::adopt(const Upgrade& upgrade) {
  auto socket = acceptor_ ? upgrade.socket(loop_) : nullptr;
  if (!socket) return;
  const ConnectionId id = take(std::move(socket));
  channels_.find(id)->is_local_browser = upgrade.is_local;
  send(id, upgrade.answer, Audience::player);
  Origin origin = Subnet::origin_of(upgrade.peer, trusted_);
  origin.watch_only = upgrade.watch_only;
  origin.secure = upgrade.secure;
  gateway_->on_opened(id, origin, EventLoop::now(), Gateway::Carrier::websocket, upgrade.cookie);
  on_activity_();
}

ConnectionId Listener::take(std::shared_ptr<Socket> socket) {
  const ConnectionId id = next_id();
  Channel& channel = channels_.emplace(id, *this, id, std::move(socket));
  channel.socket->start(channel);
  channel.socket->set_reading(reading_);
  return id;
}

ConnectionId Listener::next_id() {
  if (closed_ids_.empty() || gateway_->holds(closed_ids_.front())) return ConnectionId{++indexes_};
  const ConnectionId id = successor_of(closed_ids_.front());
  closed_ids_.pop_front();
  return id;
}

// No address is charged for these handshakes. Beyond the rate, the connection just closes.
void Listener::turn_away(ConnectionId id) {
  if (courtesies_.take({16, Millis{4000}}, EventLoop::now())) shake_hands(id);
}

void Listener::shake_hands(ConnectionId id) {
  Channel* const channel = channels_.find(id);
  if (channel == nullptr || !channel->handshake_step) return;
  const auto step = std::move(channel->handshake_step);
  handshakes_.add(static_cast<std::uint64_t>(id),
                  Subnet::origin_of(channel->socket->peer(), {}).address, std::move(*step));
}

void Listener::deliver() {
  std::string_view rest = inbox_;
  const Instant now = EventLoop::now();
  for (const auto& [id, size] : arrivals_) {
    gateway_->on_bytes(id, rest.substr(0, size), now);
    rest.remove_prefix(size);
  }
  inbox_.clear();
  arrivals_.clear();
}

std::size_t Listener::send(ConnectionId id, std::string_view bytes, Audience audience) {
  Channel& channel = *channels_.find(id);
  if (!channel.queued_as || audience < *channel.queued_as) {
    channel.queued_as = audience;
    if (audience == Audience::player) {
      players_to_flush_.push_back(id);
    } else {
      spectators_to_flush_.push_back(id);
    }
  }
  return channel.socket->queue(bytes);
}

void Listener::await_drain(ConnectionId id) {
  channels_.find(id)->socket->when_drained([this, id] {
    gateway_->on_drained(id, EventLoop::now());
    on_activity_();
  });
  send(id, {}, Audience::spectator);
}

void Listener::close(ConnectionId id) {
  Channel& channel = *channels_.find(id);
  channel.closing = true;
  if (channel.handshake_step) turn_away(id);
  const bool has_room = ++lingering_ <= most_lingering || !acceptor_;
  channel.socket->close(has_room ? linger : Millis::zero());
}

void Listener::set_reading(bool reading) {
  reading_ = reading;
  channels_.for_each(
      [this](ConnectionId id, Channel& channel) { set_reading(id, channel.reading); });
}

void Listener::set_reading(ConnectionId id, bool reading) {
  Channel& channel = *channels_.find(id);
  channel.reading = reading;
  channel.socket->set_reading(reading && reading_);
}

void Listener::flush(ConnectionId id) {
  Channel* const channel = channels_.find(id);
  if (channel == nullptr) return;
  channel->queued_as.reset();
  channel->socket->flush();
}

bool Listener::flush() {
  for (const ConnectionId id : players_to_flush_) flush(id);
  players_to_flush_.clear();
  for (int i = 0; i < spectators_a_round && !spectators_to_flush_.empty(); ++i) {
    flush(spectators_to_flush_.front());
    spectators_to_flush_.pop_front();
  }
  return !spectators_to_flush_.empty();
}

void check_can_listen(const Address& address) {
  EventLoop loop;
  listen_on(loop, address, [](const SocketResult& /*socket*/) {}, {});
}

std::int64_t make_room_for_connections() {
  const std::int64_t descriptors = raise_descriptor_limit();
  return std::max(descriptors - spare_descriptors, descriptors / 4);
}

}  // namespace inarow::server
