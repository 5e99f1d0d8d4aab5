#pragma once

#include <string>
#include <unordered_map>

#include "common/io/address/subnet.hpp"
#include "server/gateway/address_budget.hpp"
#include "server/gateway/framing.hpp"
#include "server/model/connection_table.hpp"
#include "server/model/deadlines.hpp"

namespace inarow::server {

/// A connection. Each part of the gateway keeps here what it knows of it, so that a message needs
/// one look-up for all of them.
struct Peer {
  ConnectionId id;
  Origin origin;
  AddressBudget& budget;
  Framing framing;
  /// It can be sent nothing more, and is forgotten once the rest of what it sent has been served.
  bool closed = false;

  /// The Heartbeats' part.
  struct Pulse {
    bool greeted = false;
    Instant last_heard;
    Instant deadline = never;
    std::optional<Instant> pinged_at;
    std::uint32_t nonce = 0;
    std::optional<Millis> lag;
  } pulse;

  /// The Sender's part.
  UnreadBytes* pool = &budget.unread;
  std::int64_t unread_bytes = 0;
  bool slow = false;

  /// The Scheduler's part.
  bool waiting = false;

  /// The Gateway's part. What waits to be served is a step of the handshake, the inbox from
  /// `served` on, more of the games that it follows, and last of all its end.
  bool handshake_due = false;
  std::string inbox;
  std::size_t served = 0;
  bool wants_more = false;
  bool half_closed = false;
  /// In the outbox, of `Gateway::close_when_answered`.
  int close_receipts = 0;
  Allowance refusals;
  /// As `Upgrade::cookie`.
  std::string cookie;
};

/// The connections, and the budgets of their addresses. A budget outlives its last connection
/// until its debt is settled, or hanging up would cancel that.
class Peers {
 public:
  explicit Peers(const Limits& limits) : limits_(limits) {}

  Refusable<> check_room_for(const Origin& origin) const {
    if (limits_.connections > 0 && std::ssize(peers_) >= limits_.connections) {
      return refuse(v1::ERROR_CODE_SERVER_FULL, "the server is full: try again later");
    }
    const auto budget = budgets_.find(origin.address);
    const std::int64_t most = limits_.connections_per_address;
    if (origin.trusted || budget == budgets_.end() || budget->second.connections < most) return {};
    return refuse(
        v1::ERROR_CODE_TOO_MANY_CONNECTIONS,
        "your address already has " + std::to_string(most) + " connections, which is the limit");
  }

  Peer& add(ConnectionId id, const Origin& origin, Framing framing) {
    AddressBudget& budget = budgets_[origin.address];
    ++budget.connections;
    idle_.set(origin.address, budget.forget_at, never);
    return peers_.emplace(id, Peer{id, origin, budget, std::move(framing)});
  }

  void remove(Peer& peer, Instant now) {
    if (--peer.budget.connections == 0) idle_.set(peer.origin.address, peer.budget.forget_at, now);
    peers_.erase(peer.id);
  }

  /// Forgets the addresses that have neither a connection nor a debt.
  void expire(Instant now) {
    while (const auto address = idle_.due(now)) {
      AddressBudget& budget = budgets_.at(*address);
      const bool owes = budget.settled_at() > now;
      idle_.set(*address, budget.forget_at, owes ? budget.settled_at() : never);
      if (!owes) budgets_.erase(*address);
    }
  }
  Instant next_deadline() const { return idle_.next(); }

  Peer* find(ConnectionId id) { return peers_.find(id); }
  bool contains(ConnectionId id) const { return peers_.contains(id); }
  bool empty() const { return peers_.empty(); }
  std::size_t entries() const { return peers_.size() + budgets_.size(); }

  /// Calls `visit(peer)`, which may remove it.
  template <class Visit>
  void for_each(Visit visit) {
    peers_.for_each([&](ConnectionId /*id*/, Peer& peer) { visit(peer); });
  }

 private:
  const Limits& limits_;
  ConnectionTable<Peer> peers_;
  std::unordered_map<std::string, AddressBudget> budgets_;
  Deadlines<std::string> idle_;
};

}  // namespace inarow::server
