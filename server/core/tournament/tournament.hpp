#pragma once

#include <functional>
#include <map>
#include <set>
#include <span>
#include <vector>

#include "server/core/lobby/admission.hpp"
#include "server/core/tournament/attendees.hpp"
#include "server/core/tournament/broadcast.hpp"
#include "server/model/tournament/report.hpp"
#include "server/model/tournament/rulings.hpp"

namespace inarow::server {

/// One unfinished tournament: its entrants, who is ready to play, and its games in play. Who meets
/// whom is for `Rounds`, `Arena` or `Ladder` to say.
///
/// A game starts when both of its entrants are ready. A program says so for each game, with a wait,
/// so that no clock runs while it starts. A person says once that they attend, and then stands by
/// whenever they are connected and free. At a slow clock everybody stands by.
class Tournament : protected CorePart {
 public:
  virtual ~Tournament() = default;

  /// Without the openings.
  const TournamentRow& row() const { return row_; }
  const Settings& settings() const { return settings_; }
  const Rulings& rulings() const { return rulings_; }
  const Attendees& attendees() const { return attendees_; }
  bool has_arbiter(PlayerId player) const {
    return row_.organiser == player || rulings_.arbiters().contains(player);
  }
  bool has_entrant(PlayerId player) const { return numbers_.contains(player); }
  bool is_removed(PlayerId player) const { return removed_.contains(player); }
  virtual bool has_paired(PlayerId /*player*/, int /*round*/) const { return false; }
  virtual TournamentProgress progress() const = 0;
  bool is_open() const { return row_.state == v1::TOURNAMENT_STATE_OPEN; }
  /// It has not started, or is a ladder that nobody has entered.
  bool is_unused() const { return is_open() || (is_running() && entrants_.empty()); }
  bool is_running() const { return row_.state == v1::TOURNAMENT_STATE_RUNNING; }
  bool is_stopped() const { return row_.state == v1::TOURNAMENT_STATE_STOPPED; }
  /// Everyone has been told that it is over, and nothing is left to do.
  bool has_ended() const { return ended_; }
  v1::TournamentSummary summary(std::optional<PlayerId> viewer) const;

  // Who takes part, and who is ready. These are in entrants.cpp.

  /// Whether they may enter without its code.
  bool knows(PlayerId player) const;
  Refusable<> attend(const Connection& from, v1::Attendance attendance, Instant now);
  /// Sends them their `Entry` with the next `advance`.
  void remind(PlayerId player) { attendees_.remind(player); }
  /// A game of theirs has ended, here or elsewhere, and they get a moment to look at it.
  void give_breather(PlayerId player, Instant now);
  /// Enters the player if need be, and notes that they are ready for one more game.
  Refusable<> enter(const Connection& from, const v1::Accept& accept, Instant now);
  /// If that wait is open, tells its owner so again, and makes it that connection's.
  bool repeat(const Connection& from, SeekId seek);
  /// Ends one of the player's waits, or all of that connection's. Returns whether there was any.
  bool withdraw(const Connection& from, std::optional<SeekId> seek, Instant now);

  /// For one that `Arbitration` has allowed.
  void carry_out(const RulingRow& ruling, Instant now);

  Refusable<> start();
  /// `advance` then voids the games in play, but for the rated ones that are under way.
  void stop();

  Broadcast& broadcast() { return broadcast_; }

  /// A game that has started, now or before the server last stopped.
  void adopt(Table& table, Instant now);
  /// Returns whether that is news.
  bool on_finished(const FinishedGame& game, Instant now);

  /// Starts the tournament and some of the games and rounds that can start, ends it after its last
  /// game, and tells those who attend. Returns when to call it again, if nothing happens before:
  /// `now` if there is more to do.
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
    /// When their breather ends.
    Instant back_at;
    /// They are ready for a game without a wait.
    bool stands_by = false;
    int games_in_play = 0;
    /// Whether they missed their latest game, if they have had one.
    std::optional<bool> missed;

    bool is_ready() const { return stands_by || !waits.empty(); }
  };

  /// What the format has for an entrant. READY is for any game that is due.
  struct Duty {
    v1::Entry::Phase phase = v1::Entry::PHASE_UNSPECIFIED;
    std::optional<int> opponent;
  };

  /// Long enough to see how a game ended.
  static constexpr Millis breather = std::chrono::seconds{8};

  Tournament(const CorePart& core, const Admission& admission, const StoredTournament& stored,
             Instant now);

  /// They are known by their number here.
  std::span<Entrant> entrants() { return entrants_; }
  std::span<const Entrant> entrants() const { return entrants_; }
  std::ptrdiff_t removals() const { return std::ssize(removed_); }
  std::optional<int> number_of(PlayerId player) const;
  /// From when an entrant who is not ready can be made to forfeit.
  Instant forfeit_time(const Entrant& entrant) const;
  void set_attendance(PlayerId player, v1::Attendance attendance);
  /// When to look again for a date. The date may be set meanwhile, so that is never far off.
  Instant alarm_for(std::int64_t unix_ms, Instant now) const;
  /// Stores what `change` does to the row, and tells everyone.
  template <class Change>
  void revise(Change change) {
    change(row_);
    store(row_);
    announce();
  }
  /// Of a change that concerns everyone.
  void announce();

  bool has_room_for_a_game() const;
  /// Thousands of games can be ready to start, or to be voided, and the server must not stand
  /// still.
  bool step_is_full() const { return step_ >= 8; }
  /// An entrant who is not ready is seated all the same, with no seek.
  Table& start_game(int slot, int round, BySide<int> players, std::span<const Cell> opening,
                    Instant now);
  /// Ends a game that is not to be played.
  void award(Table& table, Ending ending, Instant now);
  /// Games that are still in play do not count.
  void conclude();

  void store(Write row) { effects_.writes.push_back(std::move(row)); }
  void tell_followers() { tell(broadcast_.followers()); }

 private:
  /// For each `Accept`, and each new entrant. Unless this refuses, the player is then an entrant.
  virtual Refusable<> admit(const Account& account, bool is_new, const v1::Accept& accept,
                            Instant now) = 0;
  virtual void on_readiness_changed(int /*entrant*/) {}
  virtual void on_attendance_changed(int /*entrant*/) {}
  /// Before the start, an entrant has left the list.
  virtual void on_dropped() {}
  virtual void on_ruling(const RulingRow& /*ruling*/) {}
  virtual Duty duty_of(int /*entrant*/) const { return {v1::Entry::PHASE_READY}; }
  virtual std::vector<LadderSeat> ladder_seats(const GameHeader& /*game*/) const { return {}; }
  virtual void on_adopted(const GameHeader& game) = 0;
  virtual void on_result(const FinishedGame& game, Instant now) = 0;
  /// `advance`, while it runs.
  virtual Instant play_on(Instant now) = 0;

  Entrant* find(PlayerId player);
  Refusable<Entrant*> enrol(const Account& account, const v1::Accept& accept, Instant now);
  Refusable<> apply(const Account& account, Instant now);
  void leave_list(PlayerId player);
  /// Before the start, whoever is deleted, or will be banned at the start, leaves the list. After
  /// it, whoever is deleted withdraws.
  void part_with_the_gone();
  void remove(PlayerId player, Instant now);
  /// Every change to an entrant's waits goes through here.
  void change_waits(Entrant& entrant, const std::function<void(std::vector<Wait>&)>& change);
  void close_waits(Entrant& entrant);
  void tell_waiting(const Connection& to, SeekId seek);
  /// Uses up a wait, if they have one.
  Seat seat_for(Entrant& entrant);
  const std::string& address_of(const Account& account) const;
  /// Finds out whether they stand by, and returns when that may change by itself.
  Instant look_for(Entrant& entrant, Instant now);
  Attendees::News news_for(PlayerId player, Instant now) const;
  void tell_attendees(Instant now);

  /// Returns when to look again.
  Instant start_if_due(Instant now);
  Instant wind_up(Instant now);
  void set_state(v1::TournamentState state);
  void tell_of_end();
  void tell(std::vector<ConnectionId> audience);

  const Admission& admission_;
  TournamentRow row_;
  Settings settings_;
  std::vector<Entrant> entrants_;
  std::map<PlayerId, int> numbers_;
  std::set<PlayerId> removed_;
  Rulings rulings_;
  Attendees attendees_;
  Broadcast broadcast_;
  Quotas::Claim claim_;
  /// Once it is stopped: the games that are still to be looked at.
  std::optional<std::vector<GameId>> to_void_;
  int step_ = 0;
  int edition_ = 0;
  bool ended_ = false;
};

}  // namespace inarow::server
