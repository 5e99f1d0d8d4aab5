#pragma once

#include <string>
#include <unordered_map>

#include "common/protocol/frame.hpp"
#include "server/core/core.hpp"
#include "server/gateway/address_budget.hpp"
#include "server/gateway/outbox.hpp"
#include "server/gateway/outgoing.hpp"
#include "server/gateway/read_queue.hpp"
#include "server/gateway/service_time.hpp"
#include "server/gateway/transport.hpp"
#include "server/monitoring/counters.hpp"

namespace inarow::server {

/// All that stands between the sockets and the core, with no I/O of its own: framing, heartbeats,
/// the limits on connections, each address's share of the work, and the outbox.
///
/// The owner reports events, and calls `end_pass` once it has reported all that are ready.
class Gateway {
 public:
  Gateway(const CoreOptions& options, Environment& environment, Recovered recovered,
          Transport& transport, Storage& storage, Instant real,
          Millis tick = ServiceTime::usual_tick);

  /// A WebSocket's handshake is over before the gateway hears of it.
  enum class Carrier : std::uint8_t { tcp, websocket };

  void set_page(std::string link) { core_.set_page(std::move(link)); }

  void on_opened(ConnectionId id, const Origin& origin, Instant real,
                 Carrier carrier = Carrier::tcp);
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
  struct Peer {
    Origin origin;
    AddressBudget& share;
    /// It has one or the other.
    FrameDecoder decoder;
    std::unique_ptr<WebSocket> websocket;
    Instant last_heard;
    Instant deadline = never;
    std::optional<Instant> pinged_at;
    std::uint32_t nonce = 0;
    std::optional<Millis> lag;
    Allowance refusals;
    std::int64_t unread_bytes = 0;
    /// What waits to be served: a step of its handshake, the bytes from `served` on, more of the
    /// games that it follows, and last of all its end.
    bool handshake_due = false;
    std::string inbox;
    std::size_t served = 0;
    bool wants_more = false;
    bool closed = false;
    bool half_closed = false;
    int open_queries = 0;
    bool waiting = false;
    /// It is about to be dismissed for not reading.
    bool slow = false;
    bool greeted = false;
    bool has_spoken = false;
    bool is_house = false;

    bool speaks_json() const { return websocket && websocket->form() == WebSocket::Form::text; }
  };

  bool listening() const { return reading_ && !stopping_; }
  Instant advance(Instant real) { return time_.advance(real, listening()); }
  // Sharing the thread. These are in sharing.cpp.
  bool may_work(const Peer& peer) const;
  void keep_waiting(ConnectionId id, Peer& peer);
  void serve_waiting();
  void serve(ConnectionId id, Peer& peer);
  Instant next_service_at();
  void forget_idle_shares();
  /// Runs `work`, and charges what it costs to the peer, which may be gone afterwards.
  template <class Work>
  void metered(ConnectionId id, const Peer& peer, Work work) {
    if (peer.origin.trusted || stopping_) return work();
    AddressBudget& share = peer.share;
    const Instant began = start_meter();
    work();
    stop_meter(id, share, began);
  }
  Instant start_meter();
  void stop_meter(ConnectionId id, AddressBudget& share, Instant began);
  void charge(ConnectionId id, AddressBudget& share, Instant::duration took,
              Instant::duration to_come = {});

  // Between bytes and messages. These are in framing.cpp.
  /// Returns whether these first bytes are of another protocol, and the peer has been told so.
  bool turn_away_stranger(ConnectionId id, std::string_view bytes);
  /// Takes the next frame off `bytes`, if it is whole.
  void read_frame(ConnectionId id, Peer& peer, std::string_view& bytes);
  Refusable<> read_websocket(ConnectionId id, Peer& peer, std::string_view& bytes);
  std::string_view bytes_for(ConnectionId id, Peer& peer, Outgoing& message);
  void say_goodbye(ConnectionId id, const Origin& origin, const WebSocket* websocket,
                   const Refusal& cause);

  Refusable<> count_refusal(Peer& peer);
  Refusable<> on_frame(ConnectionId id, Peer& peer, std::string_view payload);
  bool on_heartbeat(ConnectionId id, Peer& peer, const v1::ClientMessage& message);
  void on_deadline(ConnectionId id, Peer& peer);
  void ping(ConnectionId id, Peer& peer);
  void release_all();
  void carry_out(Outbox::Frame& frame);
  void carry_out(Dismiss& dismissal);
  void carry_out(Greeted& greeted);
  void carry_out(TurnStart& turn);
  void carry_out(AwaitReader& wait);
  void carry_out(Query& query);
  void carry_out(Receipt& receipt) { receipt.deliver(); }
  void send(ConnectionId id, Outgoing& message, Transport::Audience audience);
  void queue(ConnectionId id, Peer& peer, std::string_view bytes, Transport::Audience audience);
  static void set_unread(Peer& peer, std::size_t bytes);
  void mark_slow(ConnectionId id, Peer& peer);
  void find_slow_readers(const AddressBudget& share);
  void send_now(ConnectionId id, const v1::ServerMessage& message);
  void dismiss(ConnectionId id, const Refusal& cause);
  void close_when_answered(ConnectionId id);
  void forget(ConnectionId id);
  void collect();

  Limits limits_;
  Transport& transport_;
  Storage& storage_;
  ServiceTime time_;
  /// Before the core, which takes the recovered games that it starts from.
  Counters counters_;
  Core core_;
  Outbox outbox_;
  ConnectionTable<Peer> peers_;
  std::unordered_map<std::string, AddressBudget> shares_;
  Deadlines<std::string> idle_shares_;
  Rota<ConnectionId> rota_;
  std::uint64_t pass_ = 0;
  /// An estimate of what the core's effects have yet to cost: sending them, and storing them.
  Instant::duration cost_to_come_{};
  std::int64_t bytes_to_come_ = 0;
  ReadQueue pages_;
  ReadQueue lookups_;
  Deadlines<ConnectionId> deadlines_;
  /// Found while sending, and dismissed once the sending is over.
  std::vector<ConnectionId> slow_readers_;
  bool reading_ = true;
  bool stopping_ = false;
};

}  // namespace inarow::server
