// The Gateway's sharing of the game thread. A connection whose address has had its share is not
// refused: it is read no further, and what it has sent waits to be served.

#include "server/gateway/gateway.hpp"

namespace inarow::server {
namespace {

/// For each byte of the message in binary.
constexpr std::chrono::nanoseconds json_time_a_byte{250};

}  // namespace

bool Gateway::may_work(const Peer& peer) const {
  return peer.origin.trusted || peer.share.may_work(limits_.work, pass_, time_.now());
}

void Gateway::keep_waiting(ConnectionId id, Peer& peer) {
  rota_.join(id, peer.origin.address);
  if (std::exchange(peer.waiting, true)) return;
  ++peer.share.waiting;
  if (!peer.closed) transport_.set_reading(id, false);
}

void Gateway::serve_waiting() {
  const auto may_go = [this](ConnectionId id) { return may_work(*peers_.find(id)); };
  while (const auto id = listening() ? rota_.take(may_go) : std::nullopt) {
    Peer& peer = *peers_.find(*id);
    metered(*id, peer, [&] { serve(*id, peer); });
    if (!peers_.contains(*id)) continue;
    if (!peer.inbox.empty() || peer.wants_more || peer.closed) {
      keep_waiting(*id, peer);
    } else {
      peer.waiting = false;
      --peer.share.waiting;
      transport_.set_reading(*id, true);
    }
  }
}

void Gateway::serve(ConnectionId id, Peer& peer) {
  if (std::exchange(peer.handshake_due, false)) {
    // Another thread takes the step, but an address may not have them without end.
    cost_to_come_ += AddressBudget::slice;
    transport_.shake_hands(id);
  } else if (!peer.inbox.empty()) {
    // Out of the peer, which a bad frame is the end of.
    std::string inbox = std::exchange(peer.inbox, {});
    std::string_view rest = std::string_view(inbox).substr(std::exchange(peer.served, 0));
    peer.last_heard = time_.now();
    read_frame(id, peer, rest);
    if (rest.empty() || !peers_.contains(id)) return;
    peer.served = inbox.size() - rest.size();
    peer.inbox = std::move(inbox);
  } else if (peer.closed) {
    forget(id);
  } else {
    peer.wants_more = false;
    peer.last_heard = time_.now();
    core_.send_more(id, time_.now());
    collect();
  }
}

Instant Gateway::next_service_at() {
  Instant soonest = never;
  const auto consider = [&](ConnectionId id) {
    const Peer& peer = *peers_.find(id);
    const Instant ready = may_work(peer) ? time_.now() : peer.share.ready_at(limits_.work);
    soonest = std::min(soonest, std::max(ready, time_.now()));
  };
  rota_.for_each_first(consider);
  for (const ReadQueue* reader : {&lookups_, &pages_}) reader->for_each_passed_over(consider);
  return soonest;
}

void Gateway::forget_idle_shares() {
  while (const auto address = idle_shares_.due(time_.now())) {
    AddressBudget& share = shares_.at(*address);
    const bool owes = share.settled_at() > time_.now();
    idle_shares_.set(*address, share.forget_at, owes ? share.settled_at() : never);
    if (!owes) shares_.erase(*address);
  }
}

Instant Gateway::start_meter() {
  // Other games' deadlines are not this peer's doing.
  core_.expire(time_.now());
  collect();
  cost_to_come_ = {};
  bytes_to_come_ = 0;
  return transport_.stopwatch();
}

void Gateway::stop_meter(ConnectionId id, AddressBudget& share, Instant began) {
  // JSON is written, and charged for, only after the commit. Until then the address must not go on
  // to ask for more of it.
  if (const Peer* const peer = peers_.find(id); peer != nullptr && peer->speaks_json()) {
    share.rest_after(bytes_to_come_ * json_time_a_byte, time_.now());
  }
  charge(id, share, transport_.stopwatch() - began, cost_to_come_);
}

void Gateway::charge(ConnectionId id, AddressBudget& share, Instant::duration took,
                     Instant::duration to_come) {
  const auto cost = took + to_come;
  share.charge(cost, limits_.work, pass_, time_.now());
  rota_.charge(id, cost);
}

}  // namespace inarow::server
