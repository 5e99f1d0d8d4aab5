#pragma once

#include "server/core/core.hpp"
#include "server/gateway/heartbeats.hpp"
#include "server/gateway/outbox.hpp"
#include "server/gateway/query_queue.hpp"
#include "server/monitoring/counters.hpp"

namespace inarow::server {

/// All that stands between the sockets and the core, with no I/O of its own. It takes requests to
/// the core, and the core's outputs through the outbox. Each limit is kept by one of its parts.
///
/// The owner reports events, and calls `end_pass` once it has reported all that are ready.
class Gateway {
 public:
  using Carrier = Framing::Carrier;

  Gateway(const CoreOptions& options, Environment& environment, Recovered recovered,
          Transport& transport, Storage& storage, Instant real,
          Millis tick = ServiceTime::usual_tick);

  void set_page(std::string link) { core_.set_page(std::move(link)); }

  void on_opened(ConnectionId id, const Origin& origin, Instant real,
                 Carrier carrier = Carrier::tcp, const std::string& cookie = {});
  void on_bytes(ConnectionId id, std::string_view bytes, Instant real);
  /// The client will send no more. It is closed once it has had its answers.
  void on_half_closed(ConnectionId id, Instant real);
  /// The gateway may still hold the connection for a moment, until its last requests have been
  /// served.
  void on_closed(ConnectionId id, Instant real);
  bool holds(ConnectionId id) const { return peers_.contains(id); }
  void on_drained(ConnectionId id, Instant real);
  void on_handshake_due(ConnectionId id, Instant real);
  void on_committed(Instant real);
  void on_answer(Answer answer, Instant real);

  /// `reply` is called once what the order did is on disk.
  void on_order(const Order& order, std::function<void(Parsed<Report>)> reply, Instant real);

  /// Runs the deadlines, starts a commit and sends what may be sent. Returns when to call it next,
  /// if nothing happens before.
  Instant end_pass(Instant real);

  /// Takes no more requests. Once all that was accepted is committed and sent, it says goodbye to
  /// everyone and is `finished`. Games are left as they stand, for the next start.
  void shut_down();
  bool stopping() const { return stopping_; }
  bool has_stored_its_last() const { return stopping_ && outbox_.is_committed(); }
  bool finished() const { return stopping_ && outbox_.empty() && peers_.empty(); }

  /// Says goodbye to everyone at once, and sends nothing that was waiting for a commit.
  void dismiss_all(const Refusal& cause);

  std::size_t transient_entries() const;

  /// These may be read from any thread.
  const Counters& counters() const { return counters_; }

 private:
  bool listening() const { return reading_ && !stopping_; }
  Instant advance(Instant real) { return time_.advance(real, listening()); }
  /// Moves time on to an event of that connection, and returns it unless it has gone.
  Peer* advance(ConnectionId id, Instant real);

  // To the core. The peer may be gone after any of these.
  template <class Work>
  void metered(const Peer& peer, Work work);
  void serve_waiting();
  void serve(Peer& peer);
  void read_frame(Peer& peer, std::string_view& bytes);
  Refusable<> on_arrival(Peer& peer, const Framing::Arrival& arrival);
  Refusable<> on_message(Peer& peer, std::string_view payload);
  bool on_heartbeat(Peer& peer, const v1::ClientMessage& message);
  Refusable<> count_refusal(Peer& peer);

  // From the core.
  void collect();
  void on_losses(const Answer& answer, Instant real);
  void release_all();
  void carry_out(Outbox::Frame& frame);
  void carry_out(Dismiss& dismissal) { dismiss(dismissal.connection, dismissal.cause); }
  void carry_out(Greeted& greeted);
  void carry_out(TurnStart& turn) { core_.start_turn(turn, time_.now()); }
  void carry_out(AwaitReader& wait);
  void carry_out(Query& query);
  void carry_out(Receipt& receipt) { receipt.deliver(); }
  template <class Kind>
  void carry_out(std::unique_ptr<Kind>& item) {
    carry_out(*item);
  }

  // The end of a connection.
  void close_when_answered(Peer& peer);
  void dismiss(ConnectionId id, const Refusal& cause);
  void say_goodbye(ConnectionId id, const Origin& origin, const Framing& framing,
                   const Refusal& cause);
  void hang_up(ConnectionId id, std::string_view last_bytes);
  void forget(Peer& peer);

  Limits limits_;
  Transport& transport_;
  Storage& storage_;
  ServiceTime time_;
  /// Before the core, which takes the recovered games that it starts from.
  Counters counters_;
  Core core_;
  Outbox outbox_;
  Peers peers_{limits_};
  Scheduler scheduler_{limits_.work, peers_, transport_, time_};
  Sender sender_{limits_.queue_bytes, peers_, scheduler_, transport_};
  Heartbeats heartbeats_{limits_, peers_, sender_};
  QueryQueue queries_{peers_, scheduler_, storage_};
  /// The answers to orders that are done once a refund is.
  std::vector<std::pair<std::function<void(Parsed<Report>)>, Parsed<Report>>> awaiting_refunds_;
  bool reading_ = true;
  bool stopping_ = false;
};

}  // namespace inarow::server
