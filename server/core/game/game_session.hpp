#pragma once

#include <optional>

#include "server/core/game/game_clock.hpp"
#include "server/model/effects.hpp"
#include "server/model/first_move.hpp"
#include "server/model/limits.hpp"

namespace inarow::server {

/// One game: its board, its clock and who is present. It knows sides, not connections, and sends
/// nothing. Its owner asks `overdue` before each call, so no call arrives after a deadline.
///
/// A move or a takeback may exchange the players' colours, and with them all that is kept by side.
class GameSession {
 public:
  /// A new game, or a stored one. Both players start out present.
  GameSession(GameRow row, const Limits& limits, bool against_house = false);

  /// Whether it is that player's turn, on the board that they saw.
  Refusable<> check_turn(Side side, const v1::Move& move) const;
  /// Whether every offer in `move` can be made, one after another.
  Refusable<> check_offers(const v1::Move& move) const;
  /// What `move` asks for; if it has several offers, the one with that number.
  Refusable<Act> act_of(const v1::Move& move, int offer = 0) const;

  /// Plays a stone or makes a choice, for the player on turn. A refused act changes nothing.
  Refusable<> play(const Act& act, Instant now);

  /// Whether this is a move that has been played already.
  bool is_resend(Side side, const v1::Move& move) const;

  /// Goes back to before the last move of `asker`, who must have made one.
  void take_back(Side asker, Instant now);

  void finish(Ending ending, Instant now);
  /// Before an end that says nothing of anybody's strength.
  void make_casual() { header_.settings.rated = false; }

  /// The next turn waits for `start_turn`, with the number that this returns.
  std::uint32_t announce_turn() { return ++turn_serial_; }
  void start_turn(std::uint32_t serial, Millis lag, Instant now);
  /// After a restart: a slow game's turn goes on at once.
  void resume_turn(Millis elapsed, Instant now);

  /// The clock keeps running while one player is away. It stops when both are, as after an outage,
  /// and goes on at the first turn announced once both are back. In a slow game nobody is away.
  void leave(Side side, Millis grace, Instant now);
  /// Returns whether the player had been away.
  bool come_back(Side side);

  /// The player is banned, so the game is overdue from now on.
  void expel(Side side) { expelled_[side] = true; }
  bool is_expelled(Side side) const { return expelled_[side]; }

  /// How the game must end, if a deadline has passed.
  std::optional<Ending> overdue(Instant now) const;
  Instant next_deadline() const;

  v1::Timing timing(Instant now) const;
  GameRow row() const;

  const GameHeader& header() const { return header_; }
  bool slow() const { return header_.settings.clock.slow(); }
  const Game& game() const { return game_; }
  const std::vector<Millis>& times() const { return times_; }
  const BySide<Millis>& clocks() const { return clock_.remaining(); }
  Revision revision() const { return revision_; }
  const std::optional<Ending>& ending() const { return ending_; }
  bool has_moved(Side side) const { return game_.has_acted(side, header_.set_plies()); }
  /// Its result changes ratings, so nobody but its players may decide it.
  bool is_rated_and_under_way() const {
    return header_.settings.rated && has_moved(Side::a) && has_moved(Side::b);
  }
  bool against_house() const { return against_house_; }

 private:
  void follow_colours();
  bool on_the_clock() const { return is_on_the_clock(header_, game_); }
  /// Of the act that is due.
  bool earns_increment() const;
  bool away(Side side) const { return back_by_[side] != never; }
  Millis turn_limit() const;
  Instant grace_deadline() const;
  Ending forfeit(Side loser, EndCause cause) const;

  const Limits& limits_;
  Game game_;
  GameHeader header_;
  std::vector<Millis> times_;
  Revision revision_;
  /// The acts since this revision are the last acts of the game.
  Revision unbroken_since_{};
  GameClock clock_;
  std::uint32_t turn_serial_ = 0;
  BySide<Instant> back_by_{never, never};
  BySide<bool> expelled_;
  bool paused_ = false;
  bool against_house_;
  std::optional<Ending> ending_;
};

}  // namespace inarow::server
