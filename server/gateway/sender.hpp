#pragma once

#include "server/gateway/scheduler.hpp"

namespace inarow::server {

/// Hands messages to the transport, and bounds what a connection and its address leave unread.
/// Whoever goes beyond that is sent nothing more, and is to be dismissed once the sending is over.
class Sender {
 public:
  using Audience = Transport::Audience;

  Sender(std::int64_t queue_bytes, Peers& peers, Scheduler& scheduler, Transport& transport)
      : queue_bytes_(queue_bytes), peers_(peers), scheduler_(scheduler), transport_(transport) {}

  /// Does nothing if the connection has gone.
  void send(ConnectionId id, Outgoing& message, Audience audience) {
    Peer* const peer = peers_.find(id);
    if (peer == nullptr || !is_reading(*peer)) return;
    if (peer->framing.speaks_json() && !peer->origin.trusted) {
      // The first who needs the JSON pays for it, and the message keeps it for the others.
      const Instant began = transport_.stopwatch();
      peer->framing.bytes_for(message);
      scheduler_.charge(id, peer->budget, transport_.stopwatch() - began);
    }
    send(*peer, peer->framing.bytes_for(message), audience);
  }

  void send(ConnectionId id, const v1::ServerMessage& message) {
    const std::string bytes = framed(message);
    Outgoing outgoing(bytes);
    send(id, outgoing, Audience::player);
  }

  /// For bytes that are framed already.
  void send(Peer& peer, std::string_view bytes, Audience audience) {
    if (!is_reading(peer)) return;
    set_unread(peer, transport_.send(peer.id, bytes, audience));
    if (peer.unread_bytes > peer.pool->queues_each * queue_bytes_) {
      mark_slow(peer);
    } else if (peer.pool->bytes > queues_an_address * queue_bytes_ && !peer.origin.trusted) {
      find_slow_readers(*peer.pool);
    }
  }

  /// The house is sent all its games at once when it signs in, so it has more room, of its own.
  void make_room_for_house(Peer& peer) {
    set_unread(peer, 0);
    peer.pool = &house_;
  }

  static void forget(Peer& peer) { set_unread(peer, 0); }

  bool has_slow_readers() const { return !slow_readers_.empty(); }
  std::vector<ConnectionId> take_slow_readers() { return std::exchange(slow_readers_, {}); }

 private:
  /// The connections of one address may together leave this many times as much unread as one may.
  static constexpr int queues_an_address = 8;

  static bool is_reading(const Peer& peer) { return !peer.closed && !peer.slow; }

  static void set_unread(Peer& peer, std::size_t bytes) {
    const auto now = static_cast<std::int64_t>(bytes);
    peer.pool->bytes += now - std::exchange(peer.unread_bytes, now);
  }

  void mark_slow(Peer& peer) {
    peer.slow = true;
    set_unread(peer, 0);
    slow_readers_.push_back(peer.id);
  }

  // Down to well below the limit, so that this is not soon needed again.
  void find_slow_readers(const UnreadBytes& pool) {
    std::vector<std::pair<std::int64_t, ConnectionId>> readers;
    peers_.for_each([&](Peer& peer) {
      if (peer.pool != &pool) return;
      set_unread(peer, is_reading(peer) ? transport_.unsent_bytes(peer.id) : 0);
      readers.emplace_back(peer.unread_bytes, peer.id);
    });
    std::ranges::sort(readers, std::greater());
    for (const auto& [bytes, id] : readers) {
      if (pool.bytes <= (queues_an_address - 1) * queue_bytes_) return;
      mark_slow(*peers_.find(id));
    }
  }

  std::int64_t queue_bytes_;
  Peers& peers_;
  Scheduler& scheduler_;
  Transport& transport_;
  UnreadBytes house_{.queues_each = 16};
  std::vector<ConnectionId> slow_readers_;
};

}  // namespace inarow::server
