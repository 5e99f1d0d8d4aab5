#pragma once

#include "server/gateway/sender.hpp"

namespace inarow::server {

/// Finds the connections that do not say hello in time, or that fall silent, and measures the lag
/// of the others. Heartbeats reveal nothing, so they pass the outbox by, and a slow disk is not
/// taken for lag.
class Heartbeats {
 public:
  Heartbeats(const Limits& limits, Peers& peers, Sender& sender)
      : limits_(limits), peers_(peers), sender_(sender) {}

  void await_hello(Peer& peer, Instant now) { check_at(peer, now + limits_.hello_time); }
  static void on_heard(Peer& peer, Instant now) { peer.pulse.last_heard = now; }
  void forget(Peer& peer) { check_at(peer, never); }

  void on_greeted(Peer& peer, Instant now) {
    peer.pulse.greeted = true;
    on_heard(peer, now);
    ping(peer, now);
  }

  void on_ping(const Peer& peer, const v1::ClientMessage& request) {
    v1::ServerMessage pong;
    pong.set_request_id(request.request_id());
    pong.mutable_pong()->set_nonce(request.ping().nonce());
    sender_.send(peer.id, pong);
  }

  /// Returns the peer's lag, if this answers the latest ping.
  static std::optional<Millis> on_pong(Peer& peer, const v1::Pong& pong, Instant now) {
    Peer::Pulse& pulse = peer.pulse;
    if (!pulse.pinged_at || pong.nonce() != pulse.nonce) return std::nullopt;
    const Millis round_trip = between(*std::exchange(pulse.pinged_at, std::nullopt), now);
    return pulse.lag = (pulse.lag.value_or(round_trip) + round_trip) / 2;
  }

  /// Sends the pings that are due, until it comes to a peer that must be dismissed first.
  std::optional<Dismiss> expire(Instant now) {
    while (const auto id = deadlines_.due(now)) {
      Peer& peer = *peers_.find(*id);
      if (peer.waiting) {
        // It is the server that keeps it silent.
        on_heard(peer, now);
        check_at(peer, now + limits_.heartbeat);
      } else if (!peer.pulse.greeted) {
        return timed_out(*id, "no hello within " + format_duration(limits_.hello_time));
      } else if (now >= given_up_at(peer)) {
        return timed_out(*id, "no answer to the server's pings");
      } else {
        ping(peer, now);
      }
    }
    return std::nullopt;
  }

  Instant next_deadline() const { return deadlines_.next(); }
  std::size_t entries() const { return deadlines_.size(); }

 private:
  static Dismiss timed_out(ConnectionId id, std::string reason) {
    return {id, {v1::ERROR_CODE_TIMED_OUT, std::move(reason)}};
  }

  Instant given_up_at(const Peer& peer) const {
    return peer.pulse.last_heard + limits_.heartbeat * 5 / 2;
  }

  void check_at(Peer& peer, Instant due) { deadlines_.set(peer.id, peer.pulse.deadline, due); }

  void ping(Peer& peer, Instant now) {
    v1::ServerMessage message;
    message.mutable_ping()->set_nonce(++peer.pulse.nonce);
    sender_.send(peer.id, message);
    peer.pulse.pinged_at = now;
    check_at(peer, std::min(now + limits_.heartbeat, given_up_at(peer)));
  }

  const Limits& limits_;
  Peers& peers_;
  Sender& sender_;
  Deadlines<ConnectionId> deadlines_;
};

}  // namespace inarow::server
