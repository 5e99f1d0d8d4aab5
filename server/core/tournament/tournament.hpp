#pragma once

#include <set>
#include <span>
#include <vector>

#include "server/core/tournament/broadcast.hpp"
#include "server/model/tournament/report.hpp"

namespace inarow::server {

/// One unfinished tournament: its entrants, who is ready to play, and its games in play. Who meets
/// whom is for `Rounds` or `Ladder` to say.
///
/// A game starts when both of its entrants have said that they are ready for one, so nobody's clock
/// runs while their program starts. That is not stored: after a restart they say it again.
class Tournament : protected CorePart {
 public:
  virtual ~Tournament() = default;

  /// Without the openings.
  const TournamentRow& row() const { return row_; }
  const Settings& settings() const { return settings_; }
  bool is_open() const { return row_.state == v1::TOURNAMENT_STATE_OPEN; }
  /// It has not started, or is a ladder that nobody has entered.
  bool is_unused() const { return is_open() || (is_running() && entrants_.empty()); }
  bool is_running() const { return row_.state == v1::TOURNAMENT_STATE_RUNNING; }
  bool is_stopped() const { return row_.state == v1::TOURNAMENT_STATE_STOPPED; }
  /// Everyone has been told that it is over, and nothing is left to do.
  bool has_ended() const { return ended_; }
  v1::TournamentSummary summary(std::optional<PlayerId> viewer) const;

  /// Enters the player if need be, and notes that they are ready for one more game.
  Refusable<> enter(const Connection& from, const v1::Accept& accept, Instant now);
  /// If that wait is open, tells its owner so again, and makes it that connection's.
  bool repeat(const Connection& from, SeekId seek);
  /// Ends one of the player's waits, or all of that connection's. Returns whether there was any.
  bool withdraw(const Connection& from, std::optional<SeekId> seek, Instant now);

  /// They lose their games in play, but for the rated ones that are under way. `advance` then
  /// forfeits those that they had yet to play.
  Refusable<> remove(const Account& player, Instant now);

  Refusable<> start();
  /// `advance` then voids the games in play, but for the rated ones that are under way.
  void stop();

  Broadcast& broadcast() { return broadcast_; }

  /// A game that has started, now or before the server last stopped.
  void adopt(Table& table, Instant now);
  /// Returns whether that is news.
  bool on_finished(const GameHeader& game, Result result, Instant now);

  /// Starts some of the games and rounds that can start, and ends the tournament after its last
  /// game. Returns when to call it again, if nothing happens before: `now` if there is more to do.
  Instant advance(Instant now);
  /// The sum of `Table::weight` for the games that the last call started or ended.
  int last_step() const { return step_; }

 protected:
  struct Wait {
    SeekId seek{};
    ConnectionId connection{};
    /// A person who is ready on two devices is still ready for only one game.
    bool shared = false;
    std::string address;
    Quotas::Claim claim;
  };

  struct Entrant {
    PlayerId player{};
    /// One for each game that they are ready for.
    std::vector<Wait> waits;
    /// When they last played, were ready, or had a new round to play.
    Instant idle_since;
    /// They have turned up for a game.
    bool attended = false;
  };

  Tournament(const CorePart& core, const StoredTournament& stored, Instant now);

  /// They are known by their number here.
  std::span<Entrant> entrants() { return entrants_; }
  std::span<const Entrant> entrants() const { return entrants_; }
  bool is_removed(PlayerId player) const { return removed_.contains(player); }
  std::ptrdiff_t removals() const { return std::ssize(removed_); }
  std::optional<int> number_of(PlayerId player);

  bool has_room_for_a_game() const;
  /// Thousands of games can be ready to start, or to be voided, and the server must not stand
  /// still.
  bool step_is_full() const { return step_ >= 8; }
  /// An entrant who is not ready is seated all the same, with no seek.
  Table& start_game(int slot, BySide<int> players, std::span<const Cell> opening, Instant now);
  /// Ends a game that is not to be played.
  void award(Table& table, Ending ending, Instant now);
  /// After its last game.
  void conclude();

  void store(Write row) { effects_.writes.push_back(std::move(row)); }
  void tell_followers() { tell(broadcast_.followers()); }

 private:
  virtual TournamentProgress progress() const = 0;
  /// For each `Accept`. Unless this refuses it, the player is then an entrant and is ready.
  virtual Refusable<> admit(const Account& account, bool is_new, const v1::Accept& accept,
                            Instant now) = 0;
  virtual void on_waits_changed(int /*entrant*/) {}
  virtual void on_removed(int /*entrant*/) {}
  virtual void on_adopted(const GameHeader& game) = 0;
  virtual void on_result(const GameHeader& game, Result result, Instant now) = 0;
  /// `advance`, while it runs.
  virtual Instant play_on(Instant now) = 0;

  Entrant* find(PlayerId player);
  /// Every change to an entrant's waits goes through here.
  template <class Change>
  void change_waits(Entrant& entrant, Change change);
  void close_waits(Entrant& entrant);
  Instant void_games(Instant now);
  void tell_waiting(const Connection& to, SeekId seek);
  void set_state(v1::TournamentState state);
  void end();
  void tell(std::vector<ConnectionId> audience);

  TournamentRow row_;
  Settings settings_;
  std::vector<Entrant> entrants_;
  std::set<PlayerId> removed_;
  Broadcast broadcast_;
  Quotas::Claim claim_;
  /// Once it is stopped: the games that are still to be looked at.
  std::optional<std::vector<GameId>> to_void_;
  int step_ = 0;
  bool ended_ = false;
};

}  // namespace inarow::server
