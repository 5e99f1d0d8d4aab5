#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/protocol/wire.hpp"
#include "common/time/instant.hpp"

namespace inarow {

/// What a client knows of one game, checked against its own copy of the engine.
struct GameView {
  GameId id;
  Settings settings;
  /// By the colours that they now have, as are `you` and `timing`.
  BySide<v1::Player> players;
  /// The side of the player who places the first stone.
  Side opener = Side::a;
  bool is_private = false;
  /// The id of its tournament, or empty, and the round there, from 1.
  std::string tournament;
  std::uint32_t round = 0;
  /// As `TournamentSlot.number`.
  int slot = 0;
  /// As `Game.opponent_group`.
  std::uint32_t opponent_group = 0;
  /// Nothing for a spectator.
  std::optional<Side> you;
  Game game;
  /// How many of its first moves the server made.
  int set_plies = 0;
  Revision revision{};
  /// What each move took.
  std::vector<Millis> times;
  std::int64_t started_unix_ms = 0;
  std::int64_t ended_unix_ms = 0;
  /// The score before this game, and for a player the invitation that began the series, if one did.
  Series series;
  std::string code;
  std::optional<Ending> ending;
  std::optional<BySide<RatingChange>> ratings;
  std::optional<v1::Offer> offer;
  /// What the players have said lately, oldest first.
  std::vector<v1::Game::Remark> chat;
  /// As the server last sent them, other than with an act.
  v1::Actions actions;
  /// The countdowns, and when they were received.
  v1::Timing timing;
  Instant timing_at;

  const std::string& name(Side side) const { return players[side].name(); }
  BySide<std::string> names() const { return {name(Side::a), name(Side::b)}; }
  bool in_play() const { return !ending && !game.over(); }
  /// With this game, once it is over.
  Series score() const { return series.after(ending); }
  /// It is over, and its best of several games is not.
  bool series_goes_on() const { return ending && score().goes_on(settings.best_of); }
  /// The same for a program, which stops at a void game.
  bool series_plays_on() const { return series_goes_on() && ending->result != Result::voided; }
  bool your_turn() const { return in_play() && you == game.actor(); }
  /// The opponent did the last thing that was done.
  bool has_just_become_your_turn() const {
    return your_turn() && game.plies() > 0 && game.history().back().by != you;
  }

  Millis clock(Side side, Instant now) const {
    const std::uint32_t then_ms = side == Side::a ? timing.a_ms() : timing.b_ms();
    return timing.running() && side == game.actor() ? left_of(then_ms, now) : Millis{then_ms};
  }

  /// The time left for this move, where something other than the clock limits it.
  std::optional<Millis> move_limit(Instant now) const {
    if (!timing.has_move_limit_ms()) return std::nullopt;
    return left_of(timing.move_limit_ms(), now);
  }

  /// The time that a disconnected player has left to come back.
  std::optional<Millis> grace(Side side, Instant now) const {
    if (!(side == Side::a ? timing.has_a_grace_ms() : timing.has_b_grace_ms())) return std::nullopt;
    return left_of(side == Side::a ? timing.a_grace_ms() : timing.b_grace_ms(), now);
  }

 private:
  Millis left_of(std::uint32_t then_ms, Instant now) const {
    return between(now, timing_at + Millis{then_ms});
  }
};

/// What happens in a game. Its start, moves, takebacks and end are each reported once and in order,
/// however often the connection is lost.
class GameObserver {
 public:
  /// The view has no moves yet; those already made follow as `on_moved`. The players have the
  /// latest colours that are known, and then go through the opening as it was played.
  virtual void on_started(const GameView& /*view*/) {}
  virtual void on_moved(const GameView& /*view*/) {}
  virtual void on_chose(const GameView& /*view*/, OpeningChoice /*choice*/) {}
  /// The players have changed colours, by the move, choice or takeback just reported.
  virtual void on_exchanged(const GameView& /*view*/) {}
  virtual void on_taken_back(const GameView& /*view*/) {}
  virtual void on_ended(const GameView& /*view*/) {}
  /// The view has changed and is now up to date: the time to draw it, or to move.
  virtual void on_settled(const GameView& /*view*/) {}
  /// A player has lost the connection, or is back; `grace` tells which.
  virtual void on_presence(const GameView& /*view*/, Side /*side*/) {}
  virtual void on_offered(const GameView& /*view*/, const v1::Offer& /*offer*/) {}
  virtual void on_offer_closed(const GameView& /*view*/, const v1::Offer& /*offer*/,
                               v1::Closure /*closure*/) {}
  /// Once for each remark, which may have been made during an outage.
  virtual void on_said(const GameView& /*view*/, Side /*side*/, const std::string& /*text*/) {}
  /// The opponent was not connected when we said that.
  virtual void on_unheard(const GameView& /*view*/) {}

  virtual ~GameObserver() = default;
};

}  // namespace inarow
