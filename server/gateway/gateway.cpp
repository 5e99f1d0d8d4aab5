#include "server/gateway/gateway.hpp"

#include <google/protobuf/arena.h>

#include "server/monitoring/journal.hpp"

namespace inarow::server {
namespace {

void sign_with(const std::string& cookie, v1::Hello& hello) {
  const std::size_t space = std::min(cookie.find(' '), cookie.size());
  hello.set_name(cookie.substr(0, space));
  hello.set_token(cookie.substr(std::min(space + 1, cookie.size())));
  hello.set_existing(true);
}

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

Peer* Gateway::advance(ConnectionId id, Instant real) {
  advance(real);
  return peers_.find(id);
}

template <class Work>
void Gateway::metered(const Peer& peer, Work work) {
  if (peer.origin.trusted || stopping_) return work();
  // Other games' deadlines are not this peer's doing.
  core_.expire(time_.now());
  collect();
  scheduler_.meter(peer, work);
}

void Gateway::on_opened(ConnectionId id, const Origin& origin, Instant real, Carrier carrier,
                        const std::string& cookie) {
  const Instant now = advance(real);
  counters_.connections_opened.add();
  Framing framing(carrier, limits_.frame_bytes);
  if (const auto room = peers_.check_room_for(origin); !room) {
    return say_goodbye(id, origin, framing, room.error());
  }
  Peer& peer = peers_.add(id, origin, std::move(framing));
  peer.cookie = cookie;
  heartbeats_.await_hello(peer, now);
  counters_.connections.add();
  core_.connect(id, origin);
}

void Gateway::on_bytes(ConnectionId id, std::string_view bytes, Instant real) {
  Peer* const peer = advance(id, real);
  if (peer == nullptr || stopping_) return;
  Heartbeats::on_heard(*peer, time_.now());
  const Framing::Stranger stranger = peer->framing.recognise(bytes);
  if (stranger == Framing::Stranger::http) {
    hang_up(id, Framing::answer_to_http());
    return forget(*peer);
  }
  if (stranger == Framing::Stranger::tls) {
    return dismiss(id, {v1::ERROR_CODE_BAD_FRAME, "this port does not speak TLS"});
  }
  while (!bytes.empty() && peers_.contains(id)) {
    if (scheduler_.must_wait(*peer)) {
      peer->inbox += bytes;
      return scheduler_.keep_waiting(*peer);
    }
    metered(*peer, [&] { read_frame(*peer, bytes); });
  }
}

void Gateway::on_half_closed(ConnectionId id, Instant real) {
  Peer* const peer = advance(id, real);
  // Of one that waits, this is told again once all that it sent has been served.
  if (peer == nullptr || peer->waiting || std::exchange(peer->half_closed, true)) return;
  close_when_answered(*peer);
}

void Gateway::on_closed(ConnectionId id, Instant real) {
  Peer* const peer = advance(id, real);
  if (peer == nullptr) return;
  peer->closed = true;
  if (!stopping_ && (peer->waiting || !scheduler_.may_work(*peer))) {
    return scheduler_.keep_waiting(*peer);
  }
  metered(*peer, [&] { forget(*peer); });
}

void Gateway::on_handshake_due(ConnectionId id, Instant real) {
  if (Peer* const peer = advance(id, real)) {
    peer->handshake_due = true;
    scheduler_.keep_waiting(*peer);
  }
}

void Gateway::on_drained(ConnectionId id, Instant real) {
  if (Peer* const peer = advance(id, real)) {
    peer->wants_more = true;
    scheduler_.keep_waiting(*peer);
  }
}

void Gateway::on_committed(Instant real) {
  advance(real);
  outbox_.on_committed();
  counters_.commit_time.add(real - std::min(real, counters_.commit_began.get()));
  counters_.commit_began.set(never);
}

void Gateway::on_losses(const Answer& answer, Instant real) {
  const Instant now = advance(real);
  if (stopping_) return;
  core_.on_answer(answer, now);
  if (answer.reply) {
    for (auto& [reply, report] : awaiting_refunds_)
      report = failure(
          "the player is disqualified, but the games could not be read. Others get their refund "
          "when the server next starts");
  }
  if (!core_.is_refunding()) {
    for (auto& waiting : std::exchange(awaiting_refunds_, {}))
      core_.effects().outputs.emplace_back(Receipt{[waiting] { waiting.first(waiting.second); }});
  }
  collect();
}

void Gateway::on_answer(Answer answer, Instant real) {
  if (answer.query.is_for_losses()) return on_losses(answer, real);
  Peer* const peer = advance(answer.query.connection, real);
  queries_.on_answered(answer.query, real);
  if (peer == nullptr || stopping_) return;
  metered(*peer, [&] {
    core_.on_answer(std::move(answer), time_.now());
    collect();
  });
  if (peer->half_closed && !queries_.has_open(peer->id)) close_when_answered(*peer);
}

void Gateway::on_order(const Order& order, std::function<void(Parsed<Report>)> reply,
                       Instant real) {
  const Instant now = advance(real);
  if (stopping_) return reply(failure("the server is stopping"));
  auto report = core_.administer(order, now);
  if (report && !report->message.empty()) journal(LogLevel::info, "operator: " + report->message);
  if (core_.draining()) counters_.draining.set(true);
  if (std::holds_alternative<order::Disqualify>(order) && core_.is_refunding()) {
    awaiting_refunds_.emplace_back(std::move(reply), std::move(report));
  } else {
    core_.effects().outputs.emplace_back(
        Receipt{[reply = std::move(reply), report = std::move(report)] { reply(report); }});
  }
  collect();
}

Instant Gateway::end_pass(Instant real) {
  const Instant now = advance(real);
  counters_.last_pass.set(real);
  if (!stopping_) {
    serve_waiting();
    peers_.expire(now);
    while (auto timed_out = heartbeats_.expire(now)) carry_out(*timed_out);
    core_.expire(now);
    collect();
    if (core_.drained()) shut_down();
  }
  release_all();
  scheduler_.end_pass();
  if (!stopping_) queries_.begin(real);
  if (auto batch = outbox_.begin_commit()) {
    counters_.commit_began.set(real);
    storage_.commit(std::move(*batch));
  }
  if (stopping_ && outbox_.empty()) {
    dismiss_all({v1::ERROR_CODE_SHUTTING_DOWN, "the server is stopping"});
  }
  if (!listening()) return time_.wake_for(never);
  return time_.wake_for(
      std::min({core_.next_deadline(), peers_.next_deadline(), scheduler_.next_deadline(),
                heartbeats_.next_deadline(), queries_.next_deadline()}));
}

void Gateway::serve_waiting() {
  while (Peer* const peer = listening() ? scheduler_.take_next() : nullptr) {
    const ConnectionId id = peer->id;
    metered(*peer, [&] { serve(*peer); });
    if (!peers_.contains(id)) continue;
    const bool has_more = !peer->inbox.empty() || peer->wants_more || peer->closed;
    has_more ? scheduler_.keep_waiting(*peer) : scheduler_.stop_waiting(*peer);
  }
}

void Gateway::serve(Peer& peer) {
  const ConnectionId id = peer.id;
  if (std::exchange(peer.handshake_due, false)) {
    // Another thread takes the step, but an address may not have them without end.
    scheduler_.expect(AddressBudget::slice);
    transport_.shake_hands(id);
  } else if (!peer.inbox.empty()) {
    // Out of the peer, which a bad frame is the end of.
    std::string inbox = std::exchange(peer.inbox, {});
    std::string_view rest = std::string_view(inbox).substr(std::exchange(peer.served, 0));
    Heartbeats::on_heard(peer, time_.now());
    read_frame(peer, rest);
    if (rest.empty() || !peers_.contains(id)) return;
    peer.served = inbox.size() - rest.size();
    peer.inbox = std::move(inbox);
  } else if (peer.closed) {
    forget(peer);
  } else {
    peer.wants_more = false;
    Heartbeats::on_heard(peer, time_.now());
    core_.send_more(id, time_.now());
    collect();
  }
}

void Gateway::read_frame(Peer& peer, std::string_view& bytes) {
  const auto arrival = peer.framing.next(bytes);
  if (!arrival) return dismiss(peer.id, arrival.error());
  if (!*arrival) return;
  if (const auto fine = on_arrival(peer, **arrival); !fine) dismiss(peer.id, fine.error());
}

Refusable<> Gateway::on_arrival(Peer& peer, const Framing::Arrival& arrival) {
  using enum Framing::Arrival::Kind;
  if (arrival.kind == message) return on_message(peer, arrival.payload);
  if (arrival.kind == close) {
    if (!peer.closed) hang_up(peer.id, peer.framing.answer_to_close());
    forget(peer);
    return {};
  }
  if (arrival.kind == ping) {
    sender_.send(peer, WebSocket::pong(arrival.payload), Transport::Audience::player);
  }
  return count_refusal(peer);
}

Refusable<> Gateway::on_message(Peer& peer, std::string_view payload) {
  // On the stack, so that reading a request allocates nothing.
  alignas(8) std::array<char, 1024> space;
  google::protobuf::Arena arena(space.data(), space.size());
  auto& message = *v1::ClientMessage::default_instance().New(&arena);
  if (!parse_frame(payload, message)) {
    return refuse(v1::ERROR_CODE_BAD_FRAME, "a frame does not hold an inarow.v1.ClientMessage");
  }
  if (message.has_hello() && message.hello().from_cookie())
    sign_with(peer.cookie, *message.mutable_hello());
  const bool heartbeat = peer.pulse.greeted && (message.has_ping() || message.has_pong());
  // The client may come from a server that has taken over, and must not be shown older boards.
  if (!peer.pulse.greeted && storage_.is_shared()) outbox_.owe_commit();
  const bool useful =
      heartbeat ? on_heartbeat(peer, message) : core_.handle(peer.id, message, time_.now());
  collect();
  return useful ? Refusable<>() : count_refusal(peer);
}

bool Gateway::on_heartbeat(Peer& peer, const v1::ClientMessage& message) {
  if (message.has_ping()) {
    heartbeats_.on_ping(peer, message);
    return false;
  }
  const auto lag = Heartbeats::on_pong(peer, message.pong(), time_.now());
  if (lag) core_.set_lag(peer.id, *lag);
  return lag.has_value();
}

Refusable<> Gateway::count_refusal(Peer& peer) {
  if (peer.origin.trusted || peer.refusals.take(limits_.refusals, time_.now())) return {};
  return refuse(v1::ERROR_CODE_RATE_LIMITED, "too many requests were refused");
}

void Gateway::collect() {
  using std::chrono::microseconds;
  Effects& effects = core_.effects();
  // An estimate of what it will take to store them and to send them.
  const auto cost =
      microseconds{10} * std::ssize(effects.writes) + microseconds{3} * std::ssize(effects.outputs);
  journal(effects);
  counters_.count(effects);
  const std::int64_t backlog_before = outbox_.backlog_bytes();
  outbox_.add(effects, time_.real());
  scheduler_.expect(cost, outbox_.backlog_bytes() - backlog_before);
  if (reading_ && outbox_.backlog_bytes() > limits_.backlog_bytes) {
    transport_.set_reading(reading_ = false);
  }
}

void Gateway::release_all() {
  do {
    for (const ConnectionId id : sender_.take_slow_readers()) {
      dismiss(id, {v1::ERROR_CODE_SLOW_READER, "you are not reading what the server sends"});
    }
    while (auto item = outbox_.release()) {
      std::visit([this](auto& kind) { carry_out(kind); }, *item);
    }
  } while (sender_.has_slow_readers());
  if (!reading_ && outbox_.backlog_bytes() <= limits_.backlog_bytes / 2) {
    transport_.set_reading(reading_ = true);
  }
}

void Gateway::carry_out(Outbox::Frame& frame) {
  using enum Transport::Audience;
  if (frame.moved_at != never) counters_.move_time.add(time_.real() - frame.moved_at);
  Outgoing message(frame.bytes);
  for (const Side side : both_sides) sender_.send(frame.to[side], message, player);
  for (const ConnectionId id : frame.spectators) sender_.send(id, message, spectator);
}

void Gateway::carry_out(Greeted& greeted) {
  Peer* const peer = peers_.find(greeted.connection);
  if (peer == nullptr) return;
  // Or else a tunnel's clients, who have its address, could make it lose on time.
  if (greeted.is_house) {
    peer->origin.trusted = true;
    sender_.make_room_for_house(*peer);
  }
  heartbeats_.on_greeted(*peer, time_.now());
}

void Gateway::carry_out(AwaitReader& wait) {
  const Peer* const peer = peers_.find(wait.connection);
  if (peer != nullptr && !peer->closed) transport_.await_drain(wait.connection);
}

void Gateway::carry_out(Query& query) {
  if (query.is_for_losses()) return storage_.query(std::move(query));
  if (const Peer* const peer = peers_.find(query.connection)) queries_.add(*peer, std::move(query));
}

// Only the last receipt closes it, since an answer may stand between that and an earlier one.
void Gateway::close_when_answered(Peer& peer) {
  ++peer.close_receipts;
  core_.effects().outputs.emplace_back(Receipt{[this, id = peer.id] {
    Peer* const found = peers_.find(id);
    if (found == nullptr || --found->close_receipts > 0 || queries_.has_open(id)) return;
    if (std::exchange(found->closed, true)) return;
    transport_.close(id);
    scheduler_.keep_waiting(*found);
  }});
  collect();
}

void Gateway::shut_down() {
  stopping_ = true;
  counters_.draining.set(true);
}

void Gateway::dismiss_all(const Refusal& cause) {
  shut_down();
  peers_.for_each([&](const Peer& peer) { dismiss(peer.id, cause); });
}

void Gateway::dismiss(ConnectionId id, const Refusal& cause) {
  Peer* const peer = peers_.find(id);
  if (peer == nullptr) return;
  if (!peer->closed) say_goodbye(id, peer->origin, peer->framing, cause);
  forget(*peer);
}

void Gateway::say_goodbye(ConnectionId id, const Origin& origin, const Framing& framing,
                          const Refusal& cause) {
  hang_up(id, framing.goodbye(cause));
  counters_.count_refusal(cause.code);
  journal_goodbye(origin, cause);
}

void Gateway::hang_up(ConnectionId id, std::string_view last_bytes) {
  transport_.send(id, last_bytes, Transport::Audience::player);
  transport_.close(id);
}

void Gateway::forget(Peer& peer) {
  const ConnectionId id = peer.id;
  counters_.connections.add(-1);
  heartbeats_.forget(peer);
  Sender::forget(peer);
  scheduler_.forget(peer);
  queries_.forget(id);
  peers_.remove(peer, time_.now());
  if (stopping_) return;
  core_.disconnect(id, time_.now());
  collect();
}

std::size_t Gateway::transient_entries() const {
  return core_.transient_entries() + peers_.entries() + heartbeats_.entries() +
         scheduler_.entries() + queries_.entries() + (outbox_.empty() ? 0 : 1);
}

}  // namespace inarow::server
