#pragma once

#include <deque>
#include <memory>
#include <vector>

#include "common/io/address/subnet.hpp"
#include "common/io/certificate.hpp"
#include "common/io/socket.hpp"
#include "server/gateway/gateway.hpp"
#include "server/gateway/handshakes.hpp"
#include "server/gateway/thread_stopwatch.hpp"
#include "server/gateway/upgrade.hpp"

namespace inarow::server {

/// The real Transport: accepts sockets and carries bytes between them and the Gateway.
class Listener final : public Transport {
 public:
  /// Binds at once, and speaks TLS if it has a certificate. `on_activity` is called after anything
  /// has been reported to the gateway.
  Listener(EventLoop& loop, const Address& address, std::optional<Certificate> certificate,
           std::vector<Subnet> trusted, const std::vector<Subnet>& tcp_proxies, Task on_activity);

  /// Must be called before the loop runs.
  void report_to(Gateway& gateway) { gateway_ = &gateway; }

  std::size_t send(ConnectionId id, std::string_view bytes, Audience audience) override;
  std::size_t unsent_bytes(ConnectionId id) override {
    return channels_.find(id)->socket->queue({});
  }
  void await_drain(ConnectionId id) override;
  void close(ConnectionId id) override;
  void set_reading(bool reading) override;
  void set_reading(ConnectionId id, bool reading) override;
  Instant stopwatch() override { return stopwatch_.read(); }

  void shake_hands(ConnectionId id) override;

  void adopt(const Upgrade& upgrade);
  /// As `Upgrade::is_local`.
  bool is_local_browser(ConnectionId id) {
    const Channel* const channel = channels_.find(id);
    return channel != nullptr && channel->is_local_browser;
  }

  /// Hands the gateway all that has been read. Reading every socket first, and running the core
  /// after, lets each keep the processor's caches and predictors to itself.
  void deliver();

  /// Writes to each player that has something waiting, once, and to some of the spectators.
  /// Returns whether any remain: between two rounds of them, the players are served.
  bool flush();

  /// For the connections to come.
  void use(Certificate certificate) { certificate_ = std::move(certificate); }
  const std::optional<Certificate>& certificate() const { return certificate_; }

  void stop_accepting() { acceptor_.reset(); }
  bool idle() const { return channels_.empty(); }
  /// The host and port that are bound.
  const Address& address() const { return address_; }

 private:
  class Channel final : public Socket::Observer {
   public:
    Channel(Listener& listener, ConnectionId id, std::shared_ptr<Socket> connected)
        : socket(std::move(connected)), listener_(listener), id_(id) {}
    ~Channel() { socket->abort(); }

    void on_bytes(std::string_view bytes) override;
    void on_handshake_due(const HandshakeStep& step) override;
    bool on_half_closed() override;
    void on_closed(const std::string& cause) override;

    std::shared_ptr<Socket> socket;
    /// Until the gateway lets it be taken.
    std::unique_ptr<HandshakeStep> handshake_step;
    bool reading = true;
    /// The most urgent queue that it is in.
    std::optional<Audience> queued_as;
    bool closing = false;
    bool is_local_browser = false;

   private:
    Listener& listener_;
    ConnectionId id_;
  };

  void on_socket(SocketResult socket);
  ConnectionId take(std::shared_ptr<Socket> socket);
  ConnectionId next_id();
  void turn_away(ConnectionId id);
  void flush(ConnectionId id);

  EventLoop& loop_;
  std::optional<Certificate> certificate_;
  std::vector<Subnet> trusted_;
  Task on_activity_;
  Gateway* gateway_ = nullptr;
  std::unique_ptr<Acceptor> acceptor_;
  Address address_;
  ConnectionTable<Channel> channels_;
  /// Of the connections that have closed, oldest first, and whose indexes can be used again.
  std::deque<ConnectionId> closed_ids_;
  std::uint32_t indexes_ = 0;
  Handshakes handshakes_;
  ThreadStopwatch stopwatch_;
  /// For those that need a handshake only to hear why they are not let in.
  Allowance courtesies_;
  /// What has been read in this pass, and how much of it from whom.
  std::string inbox_;
  std::vector<std::pair<ConnectionId, std::size_t>> arrivals_;
  std::vector<ConnectionId> players_to_flush_;
  std::deque<ConnectionId> spectators_to_flush_;
  int lingering_ = 0;
  bool reading_ = true;
  bool accept_failing_ = false;
};

/// Throws CannotListen, as a Listener would.
void check_can_listen(const Address& address);

/// Raises the process's limit on descriptors as far as it may go, and returns how many connections
/// that leaves room for.
std::int64_t make_room_for_connections();

}  // namespace inarow::server
