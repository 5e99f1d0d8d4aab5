#pragma once

#include "server/gateway/peers.hpp"
#include "server/gateway/rota.hpp"
#include "server/gateway/service_time.hpp"
#include "server/gateway/transport.hpp"

namespace inarow::server {

/// Shares the game thread out, so that no address takes more of it than its budget. A connection
/// whose address has spent that is not refused: it is read no further, and waits for its turn.
class Scheduler {
 public:
  Scheduler(Rate work, Peers& peers, Transport& transport, const ServiceTime& time)
      : work_(work), peers_(peers), transport_(transport), time_(time) {}

  bool may_work(const Peer& peer) const {
    return peer.origin.trusted || peer.budget.may_work(work_, pass_, time_.now());
  }

  /// Whether a new request must go behind those of its address that are waiting.
  bool must_wait(const Peer& peer) const {
    return peer.waiting || (peer.budget.waiting > 0 && !peer.origin.trusted) || !may_work(peer);
  }

  void keep_waiting(Peer& peer) {
    rota_.join(peer.id, peer.origin.address);
    if (std::exchange(peer.waiting, true)) return;
    ++peer.budget.waiting;
    if (!peer.closed) transport_.set_reading(peer.id, false);
  }

  /// Whose turn it is, if anybody's. After the turn, tell whether it is to keep or stop waiting.
  Peer* take_next() {
    const auto id = rota_.take([this](ConnectionId each) { return may_work(*peers_.find(each)); });
    return id ? peers_.find(*id) : nullptr;
  }

  void stop_waiting(Peer& peer) {
    peer.waiting = false;
    --peer.budget.waiting;
    transport_.set_reading(peer.id, true);
  }

  void forget(Peer& peer) {
    if (peer.waiting) --peer.budget.waiting;
    rota_.forget(peer.id);
  }

  /// Runs `work`, and charges what it costs to the peer, which may be gone afterwards.
  template <class Work>
  void meter(const Peer& peer, Work work) {
    const ConnectionId id = peer.id;
    AddressBudget& budget = peer.budget;
    cost_to_come_ = {};
    bytes_to_come_ = 0;
    const Instant began = transport_.stopwatch();
    work();
    // JSON is written, and charged for, only after the commit. Until then the address must not go
    // on to ask for more of it.
    if (peers_.contains(id) && peer.framing.speaks_json()) {
      budget.rest_after(bytes_to_come_ * json_time_a_byte, time_.now());
    }
    charge(id, budget, transport_.stopwatch() - began + cost_to_come_);
  }

  /// Adds to the work that is being metered what it will cost later, and the bytes that it sends.
  void expect(Instant::duration cost, std::int64_t bytes = 0) {
    cost_to_come_ += cost;
    bytes_to_come_ += bytes;
  }

  void charge(ConnectionId id, AddressBudget& budget, Instant::duration cost) {
    budget.charge(cost, work_, pass_, time_.now());
    rota_.charge(id, cost);
  }

  /// Gives every address a new slice.
  void end_pass() { ++pass_; }

  Instant ready_at(const Peer& peer) const {
    return may_work(peer) ? time_.now() : std::max(peer.budget.ready_at(work_), time_.now());
  }

  /// When the next turn can be taken.
  Instant next_deadline() const {
    return rota_.soonest([this](ConnectionId id) { return ready_at(*peers_.find(id)); });
  }

  std::size_t entries() const { return rota_.entries(); }

 private:
  /// For each byte of the message in binary.
  static constexpr std::chrono::nanoseconds json_time_a_byte{250};

  Rate work_;
  Peers& peers_;
  Transport& transport_;
  const ServiceTime& time_;
  Rota<ConnectionId> rota_;
  std::uint64_t pass_ = 0;
  Instant::duration cost_to_come_{};
  std::int64_t bytes_to_come_ = 0;
};

}  // namespace inarow::server
