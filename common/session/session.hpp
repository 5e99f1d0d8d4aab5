#pragma once

#include <functional>
#include <map>
#include <set>

#include "common/session/game_tracker.hpp"
#include "common/session/link.hpp"

namespace inarow {

class SessionObserver : public GameObserver {
 public:
  /// Signed in, for the first time or `again`. The live games' snapshots come next.
  virtual void on_online(const v1::Welcome& /*welcome*/, bool /*again*/) {}
  virtual void on_interrupted(const std::string& /*cause*/) {}
  /// Nothing more will happen in this session.
  virtual void on_failed(const Refusal& cause) = 0;

  /// A seek, challenge or invitation of ours is waiting for an opponent.
  virtual void on_seek_opened(const v1::Listing& /*listing*/) {}
  virtual void on_seek_refused(SeekId /*id*/, const Refusal& /*refusal*/) {}
  /// It expired or was declined.
  virtual void on_seek_closed(const v1::SeekClosed& /*closed*/) {}
  /// The same for one of `Session::challenges` that we were no longer waiting on.
  virtual void on_own_challenge_closed(const v1::Listing& /*challenge*/, v1::Closure /*closure*/) {}
  /// A rematch is offered in a game that this session does not know. `Session::recall` fetches it.
  virtual void on_offer_elsewhere(const GameId& /*id*/) {}
  virtual void on_challenged(const v1::Listing& /*listing*/) {}
  virtual void on_challenge_closed(std::uint64_t /*listing_id*/) {}

  /// After a `FollowLobby`, which lasts as long as the connection.
  virtual void on_lobby(const v1::Lobby& /*lobby*/) {}

  /// News of a tournament that we follow, or the end of one that we have entered.
  virtual void on_tournament(const v1::TournamentSummary& /*summary*/) {}
  /// Where we stand in a tournament that we attend.
  virtual void on_entry(const v1::Entry& /*entry*/) {}
  virtual void on_announcement(const std::string& /*text*/) {}
  /// A moderator's. It comes again after each welcome, until a `Warning` is sent back.
  virtual void on_warning(const std::string& /*text*/) {}
  /// The operator has changed `Session::site`.
  virtual void on_site() {}
  /// For the house.
  virtual void on_question(const v1::Question& /*question*/) {}
  /// Something from a later version has been passed over. Each kind is told once, as a sentence.
  virtual void on_passed_over(const std::string& /*text*/) {}
};

/// A client's whole conversation with a server, shared by the terminal client and the bot. It hides
/// outages: requests wait and are sent again, seeks are renewed, and games are caught up on.
/// Like Link, it does no I/O and reads no clock.
class Session final : private Link::Observer {
 public:
  using Reply = Refusable<const v1::ServerMessage*>;
  using OnReply = std::function<void(const Reply&)>;

  Session(Line& line, SessionObserver& observer, LinkOptions options);

  /// Also reports the games to `observer`, ahead of the session's own.
  void add_observer(GameObserver& observer) { games_.add_observer(observer); }

  /// What the Line and a timer report.
  void start(Instant now);
  void stop() { link_.stop(); }
  void on_connected(Instant now) { link_.on_connected(now_ = now); }
  void on_bytes(std::string_view bytes, Instant now) { link_.on_bytes(bytes, now_ = now); }
  void on_closed(const std::string& cause, Instant now) { link_.on_closed(cause, now_ = now); }
  void on_timer(Instant now);
  Instant next_deadline() const;

  /// Sends `message` now or once online, and again after an outage until it is answered.
  void request(v1::ClientMessage message, OnReply on_reply = {});

  /// Sends a `Seek`, `Invite` or `Accept`, and sees it through to a game, `on_seek_refused` or
  /// `on_seek_closed`. It gets a new id unless it has one.
  SeekId seek(v1::ClientMessage message);
  /// A game may still start, if it was paired before the server heard this.
  void cancel(SeekId id, OnReply on_reply = {});
  /// Leaves an invitation or a slow challenge open on the server, and waits for it no more.
  void let_go(SeekId id) { seeks_.erase(id); }
  void unwatch(const GameId& id);
  /// Fetches a finished game for its offer and its chat. If the game is new to us, no observer is
  /// told its story.
  void recall(const GameId& id, OnReply on_reply = {});

  /// Watches all the games of a tournament, across outages. `on_refused` is called if it is over,
  /// now or after one of them.
  void follow(const std::string& tournament, std::function<void(const Refusal&)> on_refused);

  bool online() const { return link_.online(); }
  const std::string& name() const { return name_; }
  /// As `Welcome.page`.
  const std::string& page() const { return page_; }
  const v1::Site& site() const { return site_; }
  /// Once online, it has the name and the token that were accepted.
  const v1::Hello& hello() const { return link_.hello(); }
  const GameView* game(const GameId& id) const { return games_.find(id); }
  /// Our games in play: those in which it is our turn first, and the shortest of time first.
  std::vector<const GameView*> own_games() const;
  /// Our finished games in which either player offers another.
  std::vector<const GameView*> rematches() const { return games_.rematches(); }
  /// Our challenges that the server keeps while we are away.
  const std::vector<v1::Listing>& challenges() const { return challenges_; }
  /// The seeks that have not yet led to a game.
  std::vector<SeekId> seeks() const;
  std::size_t unanswered() const { return pending_.size(); }

 private:
  struct Pending {
    v1::ClientMessage message;
    OnReply on_reply;
    /// Sent on the present connection.
    bool in_flight = false;
    /// When to send it again after a rate limit.
    Instant retry_at = never;
    /// It is made anew on the next connection, if need be.
    bool for_this_connection = false;
    bool is_recall = false;
  };

  struct OpenSeek {
    v1::ClientMessage message;
    bool sent_before = false;
  };

  void on_welcome(const v1::Welcome& welcome) override;
  void on_message(const v1::ServerMessage& message) override;
  void on_interrupted(const std::string& cause) override;
  void on_failed(const Refusal& cause) override { observer_.on_failed(cause); }

  Pending& enqueue(v1::ClientMessage message, OnReply on_reply);
  void transmit_ready();
  void transmit(Pending& pending);
  void send_seek(SeekId id, OpenSeek& seek);
  void send_follow(const std::string& tournament);
  void resume_games();
  bool has_lost_seat(const v1::Game& game) const;
  Refusable<> on_game(const v1::Game& game);
  bool is_recalled(const v1::ServerMessage& message) const;
  std::optional<v1::Listing> take_challenge(SeekId id);
  void on_lobby_event(const v1::ServerMessage& message);
  void on_reply(const v1::ServerMessage& message, const Refusable<>& readable);
  void drop_requests_for(SeekId id);

  SessionObserver& observer_;
  Link link_;
  GameTracker games_;
  std::string name_;
  std::string page_;
  v1::Site site_;
  bool was_online_ = false;
  /// The time of the latest event.
  Instant now_;
  /// By when the server must have answered something, while it owes an answer.
  Instant answer_due_ = never;
  std::uint32_t last_request_id_ = 1;
  std::map<std::uint32_t, Pending> pending_;
  std::map<SeekId, OpenSeek> seeks_;
  std::vector<v1::Listing> challenges_;
  std::map<std::string, std::function<void(const Refusal&)>> followed_;
  /// The games of which this connection has had no snapshot, and those of them not yet asked for.
  std::set<GameId> stale_;
  std::vector<GameId> to_resume_;
  /// Open requests that bring snapshots: for whole tournaments, and for single games.
  int following_ = 0;
  int resuming_ = 0;
  std::set<std::string_view> passed_over_;
};

}  // namespace inarow
