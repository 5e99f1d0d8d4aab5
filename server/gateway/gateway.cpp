#include "server/gateway/gateway.hpp"

#include <fmt/format.h>
#include <google/protobuf/arena.h>

#include "server/monitoring/journal.hpp"

namespace inarow::server {
namespace {

/// The connections of one address may together leave this many times as much unread as one may.
constexpr int queues_an_address = 8;
/// The house is sent all its games at once when it signs in.
constexpr int queues_for_the_house = 16;

}  // namespace

Gateway::Gateway(const CoreOptions& options, Environment& environment, Recovered recovered,
                 Transport& transport, Storage& storage, Instant real, Millis tick)
    : limits_(options.limits),
      transport_(transport),
      storage_(storage),
      time_(real, tick),
      counters_{.games_in_play = Count(std::ssize(recovered.games)), .last_pass = Published(real)},
      core_(options, environment, std::move(recovered), time_.now()) {
  core_.effects().hand_over = [this] { collect(); };
}

void Gateway::on_opened(ConnectionId id, const Origin& origin, Instant real, Carrier carrier) {
  const Instant now = advance(real);
  counters_.connections_opened.add();
  auto websocket =
      carrier == Carrier::websocket ? std::make_unique<WebSocket>(limits_.frame_bytes) : nullptr;
  if (limits_.connections > 0 && std::ssize(peers_) >= limits_.connections) {
    return say_goodbye(id, origin, websocket.get(),
                       {v1::ERROR_CODE_SERVER_FULL, "the server is full: try again later"});
  }
  AddressBudget& share = shares_[origin.address];
  if (!origin.trusted && share.connections >= limits_.connections_per_address) {
    return say_goodbye(id, origin, websocket.get(),
                       {v1::ERROR_CODE_TOO_MANY_CONNECTIONS,
                        fmt::format("your address already has {} connections, which is the limit",
                                    limits_.connections_per_address)});
  }
  ++share.connections;
  idle_shares_.set(origin.address, share.forget_at, never);
  Peer& peer = peers_.emplace(
      id, Peer{origin, share, FrameDecoder(limits_.frame_bytes), std::move(websocket), now});
  deadlines_.set(id, peer.deadline, now + limits_.hello_time);
  counters_.connections.add();
  core_.connect(id, origin);
}

void Gateway::on_bytes(ConnectionId id, std::string_view bytes, Instant real) {
  const Instant now = advance(real);
  Peer* const found = peers_.find(id);
  if (found == nullptr || stopping_) return;
  Peer& peer = *found;
  peer.last_heard = now;
  if (!std::exchange(peer.has_spoken, true) && !peer.websocket && turn_away_stranger(id, bytes)) {
    return;
  }
  while (!bytes.empty() && peers_.contains(id)) {
    if (peer.waiting || (peer.share.waiting > 0 && !peer.origin.trusted) || !may_work(peer)) {
      peer.inbox += bytes;
      return keep_waiting(id, peer);
    }
    metered(id, peer, [&] { read_frame(id, peer, bytes); });
  }
}

Refusable<> Gateway::on_frame(ConnectionId id, Peer& peer, std::string_view payload) {
  // On the stack, so that reading a request allocates nothing.
  alignas(8) std::array<char, 1024> space;
  google::protobuf::Arena arena(space.data(), space.size());
  auto& message = *v1::ClientMessage::default_instance().New(&arena);
  if (!parse_frame(payload, message)) {
    return refuse(v1::ERROR_CODE_BAD_FRAME, "a frame does not hold an inarow.v1.ClientMessage");
  }
  const bool heartbeat = peer.greeted && (message.has_ping() || message.has_pong());
  // The client may come from a server that has taken over, and must not be shown older boards.
  if (!peer.greeted && storage_.is_shared()) outbox_.owe_commit();
  const bool useful =
      heartbeat ? on_heartbeat(id, peer, message) : core_.handle(id, message, time_.now());
  collect();
  return useful ? Refusable<>() : count_refusal(peer);
}

Refusable<> Gateway::count_refusal(Peer& peer) {
  if (peer.origin.trusted || peer.refusals.take(limits_.refusals, time_.now())) return {};
  return refuse(v1::ERROR_CODE_RATE_LIMITED, "too many requests were refused");
}

// Heartbeats reveal nothing, so they pass the outbox by, and a slow disk is not taken for lag.
bool Gateway::on_heartbeat(ConnectionId id, Peer& peer, const v1::ClientMessage& message) {
  if (message.has_ping()) {
    v1::ServerMessage pong;
    pong.set_request_id(message.request_id());
    pong.mutable_pong()->set_nonce(message.ping().nonce());
    send_now(id, pong);
    return false;
  }
  if (!peer.pinged_at || message.pong().nonce() != peer.nonce) return false;
  const Millis round_trip = between(*std::exchange(peer.pinged_at, std::nullopt), time_.now());
  peer.lag = (peer.lag.value_or(round_trip) + round_trip) / 2;
  core_.set_lag(id, *peer.lag);
  return true;
}

void Gateway::on_half_closed(ConnectionId id, Instant real) {
  advance(real);
  Peer* const peer = peers_.find(id);
  // Of one that waits, this is told again once all that it sent has been served.
  if (peer == nullptr || peer->waiting || std::exchange(peer->half_closed, true)) return;
  close_when_answered(id);
}

void Gateway::close_when_answered(ConnectionId id) {
  core_.effects().outputs.emplace_back(Receipt{[this, id] {
    Peer* const peer = peers_.find(id);
    if (peer == nullptr || peer->open_queries > 0 || std::exchange(peer->closed, true)) return;
    transport_.close(id);
    keep_waiting(id, *peer);
  }});
  collect();
}

void Gateway::on_closed(ConnectionId id, Instant real) {
  advance(real);
  Peer* const peer = peers_.find(id);
  if (peer == nullptr) return;
  peer->closed = true;
  if (!stopping_ && (peer->waiting || !may_work(*peer))) return keep_waiting(id, *peer);
  metered(id, *peer, [&] { forget(id); });
}

void Gateway::on_handshake_due(ConnectionId id, Instant real) {
  advance(real);
  Peer* const peer = peers_.find(id);
  if (peer == nullptr) return;
  peer->handshake_due = true;
  keep_waiting(id, *peer);
}

void Gateway::on_drained(ConnectionId id, Instant real) {
  advance(real);
  Peer* const peer = peers_.find(id);
  if (peer == nullptr) return;
  peer->wants_more = true;
  keep_waiting(id, *peer);
}

void Gateway::on_committed(Instant real) {
  advance(real);
  outbox_.on_committed();
  counters_.commit_time.add(real - std::min(real, counters_.commit_began.get()));
  counters_.commit_began.set(never);
}

void Gateway::on_answer(Answer answer, Instant real) {
  const Instant now = advance(real);
  (answer.query.is_page() ? pages_ : lookups_).on_answered(real);
  const ConnectionId id = answer.query.connection;
  Peer* const peer = peers_.find(id);
  if (stopping_ || peer == nullptr) return;
  metered(id, *peer, [&] {
    core_.on_answer(std::move(answer), now);
    collect();
  });
  if (--peer->open_queries == 0 && peer->half_closed) close_when_answered(id);
}

void Gateway::on_order(const Order& order, std::function<void(Parsed<Report>)> reply,
                       Instant real) {
  const Instant now = advance(real);
  if (stopping_) return reply(failure("the server is stopping"));
  auto report = core_.administer(order, now);
  if (report && !report->message.empty()) journal(LogLevel::info, "operator: " + report->message);
  if (core_.draining()) counters_.draining.set(true);
  core_.effects().outputs.emplace_back(
      Receipt{[reply = std::move(reply), report = std::move(report)] { reply(report); }});
  collect();
}

Instant Gateway::end_pass(Instant real) {
  const Instant now = advance(real);
  counters_.last_pass.set(real);
  if (!stopping_) {
    serve_waiting();
    forget_idle_shares();
    while (const auto id = deadlines_.due(now)) on_deadline(*id, *peers_.find(*id));
    core_.expire(now);
    collect();
    if (core_.drained()) shut_down();
  }
  release_all();
  ++pass_;
  // Its answer is work for this thread too.
  const auto may_go = [this](ConnectionId id) { return may_work(*peers_.find(id)); };
  for (ReadQueue* reader : {&lookups_, &pages_}) {
    if (auto query = stopping_ ? std::nullopt : reader->begin(real, may_go))
      storage_.query(std::move(*query));
  }
  if (auto batch = outbox_.begin_commit()) {
    counters_.commit_began.set(real);
    storage_.commit(std::move(*batch));
  }
  if (stopping_ && outbox_.empty()) {
    dismiss_all({v1::ERROR_CODE_SHUTTING_DOWN, "the server is stopping"});
  }
  if (!listening()) return time_.wake_for(never);
  return time_.wake_for(
      std::min({deadlines_.next(), core_.next_deadline(), next_service_at(), idle_shares_.next()}));
}

void Gateway::on_deadline(ConnectionId id, Peer& peer) {
  // It is the server that keeps it waiting.
  if (peer.waiting) {
    peer.last_heard = time_.now();
    return deadlines_.set(id, peer.deadline, time_.now() + limits_.heartbeat);
  }
  if (!peer.greeted) {
    return dismiss(id, {v1::ERROR_CODE_TIMED_OUT,
                        fmt::format("no hello within {}", format_duration(limits_.hello_time))});
  }
  if (time_.now() >= peer.last_heard + limits_.heartbeat * 5 / 2) {
    return dismiss(id, {v1::ERROR_CODE_TIMED_OUT, "no answer to the server's pings"});
  }
  ping(id, peer);
}

void Gateway::ping(ConnectionId id, Peer& peer) {
  v1::ServerMessage message;
  message.mutable_ping()->set_nonce(++peer.nonce);
  send_now(id, message);
  peer.pinged_at = time_.now();
  deadlines_.set(
      id, peer.deadline,
      std::min(time_.now() + limits_.heartbeat, peer.last_heard + limits_.heartbeat * 5 / 2));
}

void Gateway::collect() {
  using std::chrono::microseconds;
  cost_to_come_ += microseconds{10} * std::ssize(core_.effects().writes) +
                   microseconds{3} * std::ssize(core_.effects().outputs);
  journal(core_.effects());
  counters_.count(core_.effects());
  const std::int64_t backlog_before = outbox_.backlog_bytes();
  outbox_.add(core_.effects(), time_.real());
  bytes_to_come_ += outbox_.backlog_bytes() - backlog_before;
  if (reading_ && outbox_.backlog_bytes() > limits_.backlog_bytes) {
    transport_.set_reading(reading_ = false);
  }
}

void Gateway::release_all() {
  do {
    for (const ConnectionId id : std::exchange(slow_readers_, {})) {
      dismiss(id, {v1::ERROR_CODE_SLOW_READER, "you are not reading what the server sends"});
    }
    while (auto item = outbox_.release()) {
      std::visit([this](auto& kind) { carry_out(kind); }, *item);
    }
  } while (!slow_readers_.empty());
  if (!reading_ && outbox_.backlog_bytes() <= limits_.backlog_bytes / 2) {
    transport_.set_reading(reading_ = true);
  }
}

void Gateway::carry_out(Outbox::Frame& frame) {
  if (frame.moved_at != never) counters_.move_time.add(time_.real() - frame.moved_at);
  Outgoing message(frame.bytes);
  for (const Side side : both_sides) send(frame.to[side], message, Transport::Audience::player);
  for (const ConnectionId id : frame.spectators) send(id, message, Transport::Audience::spectator);
}

void Gateway::carry_out(Dismiss& dismissal) { dismiss(dismissal.connection, dismissal.cause); }

void Gateway::carry_out(Greeted& greeted) {
  Peer* const peer = peers_.find(greeted.connection);
  if (peer == nullptr) return;
  peer->greeted = true;
  // Or else a tunnel's clients, who have its address, could make it lose on time.
  if (greeted.is_house) {
    set_unread(*peer, 0);
    peer->origin.trusted = peer->is_house = true;
  }
  peer->last_heard = time_.now();
  ping(greeted.connection, *peer);
}

void Gateway::carry_out(TurnStart& turn) { core_.start_turn(turn, time_.now()); }
void Gateway::carry_out(AwaitReader& wait) {
  const Peer* const peer = peers_.find(wait.connection);
  if (peer != nullptr && !peer->closed) transport_.await_drain(wait.connection);
}

void Gateway::carry_out(Query& query) {
  if (Peer* const peer = peers_.find(query.connection)) {
    ++peer->open_queries;
    // JSON is written on this thread, and slowly.
    if (peer->speaks_json()) query.most_bytes = 8 << 10;
    ReadQueue& reader = query.is_page() ? pages_ : lookups_;
    reader.add(std::move(query), peer->origin.address);
  }
}

void Gateway::send(ConnectionId id, Outgoing& message, Transport::Audience audience) {
  Peer* const peer = peers_.find(id);
  if (peer == nullptr || peer->closed || peer->slow) return;
  queue(id, *peer, peer->websocket ? bytes_for(id, *peer, message) : message.for_tcp(), audience);
}

void Gateway::queue(ConnectionId id, Peer& peer, std::string_view bytes,
                    Transport::Audience audience) {
  set_unread(peer, transport_.send(id, bytes, audience));
  if (peer.unread_bytes > limits_.queue_bytes * (peer.is_house ? queues_for_the_house : 1)) {
    mark_slow(id, peer);
  } else if (peer.share.unread_bytes > queues_an_address * limits_.queue_bytes &&
             !peer.origin.trusted) {
    find_slow_readers(peer.share);
  }
}

void Gateway::set_unread(Peer& peer, std::size_t bytes) {
  const auto now = static_cast<std::int64_t>(bytes);
  const std::int64_t more = now - std::exchange(peer.unread_bytes, now);
  if (!peer.is_house) peer.share.unread_bytes += more;
}

void Gateway::mark_slow(ConnectionId id, Peer& peer) {
  peer.slow = true;
  set_unread(peer, 0);
  slow_readers_.push_back(id);
}

// Down to well below the limit, so that this is not soon needed again.
void Gateway::find_slow_readers(const AddressBudget& share) {
  std::vector<std::pair<std::int64_t, ConnectionId>> readers;
  peers_.for_each([&](ConnectionId id, Peer& peer) {
    if (&peer.share != &share || peer.is_house) return;
    set_unread(peer, peer.closed || peer.slow ? 0 : transport_.unsent_bytes(id));
    readers.emplace_back(peer.unread_bytes, id);
  });
  std::ranges::sort(readers, std::greater());
  for (const auto& [bytes, id] : readers) {
    if (share.unread_bytes <= (queues_an_address - 1) * limits_.queue_bytes) return;
    mark_slow(id, *peers_.find(id));
  }
}

void Gateway::send_now(ConnectionId id, const v1::ServerMessage& message) {
  const std::string bytes = framed(message);
  Outgoing outgoing(bytes);
  send(id, outgoing, Transport::Audience::player);
}

void Gateway::dismiss(ConnectionId id, const Refusal& cause) {
  const Peer* const peer = peers_.find(id);
  if (peer == nullptr) return;
  if (!peer->closed) say_goodbye(id, peer->origin, peer->websocket.get(), cause);
  forget(id);
}

void Gateway::shut_down() {
  stopping_ = true;
  counters_.draining.set(true);
}

void Gateway::dismiss_all(const Refusal& cause) {
  shut_down();
  peers_.for_each([&](ConnectionId id, const Peer& /*peer*/) { dismiss(id, cause); });
}

void Gateway::forget(ConnectionId id) {
  Peer* const peer = peers_.find(id);
  if (peer == nullptr) return;
  counters_.connections.add(-1);
  deadlines_.set(id, peer->deadline, never);
  set_unread(*peer, 0);
  if (peer->waiting) --peer->share.waiting;
  if (--peer->share.connections == 0) {
    idle_shares_.set(peer->origin.address, peer->share.forget_at, time_.now());
  }
  rota_.forget(id);
  pages_.forget(id);
  lookups_.forget(id);
  peers_.erase(id);
  if (stopping_) return;
  core_.disconnect(id, time_.now());
  collect();
}

std::size_t Gateway::transient_entries() const {
  return core_.transient_entries() + peers_.size() + shares_.size() + deadlines_.size() +
         rota_.entries() + pages_.entries() + lookups_.entries() + (outbox_.empty() ? 0 : 1);
}

}  // namespace inarow::server
