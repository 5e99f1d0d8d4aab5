// The Gateway's sharing of the game thread. A connection whose address has had its share is not
// refused: it is read no further, and what it has sent waits to be served.

#include "server/gateway/gateway.hpp"

namespace inarow::server {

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
    cost_to_come_ += Share::slice;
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
  rota_.for_each_first([&](ConnectionId id) {
    const Peer& peer = *peers_.find(id);
    soonest = std::min(soonest, may_work(peer)
                                    ? time_.now()
                                    : std::max(peer.share.ready_at(limits_.work), time_.now()));
  });
  return soonest;
}

void Gateway::forget_idle_shares() {
  while (const auto address = idle_shares_.due(time_.now())) {
    Share& share = shares_.at(*address);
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
  return transport_.stopwatch();
}

void Gateway::stop_meter(ConnectionId id, Share& share, Instant began) {
  charge(id, share, transport_.stopwatch() - began, cost_to_come_);
}

void Gateway::charge(ConnectionId id, Share& share, Instant::duration took,
                     Instant::duration to_come) {
  const auto cost = took + to_come;
  share.charge(cost, limits_.work, pass_, time_.now());
  rota_.charge(id, cost);
}

}  // namespace inarow::server
