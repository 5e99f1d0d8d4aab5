#pragma once

#include <algorithm>

#include "common/protocol/settings.hpp"

/// What a server and its computer agree on, so that the server gives it only the games that it can
/// keep up with.
namespace inarow {

/// The most that all its games' `thinking_load` may add up to.
inline constexpr int most_thinking_load = 1000;

/// What the clock leaves for each move, if the game is a long one. It must be timed.
inline Millis time_a_move(const Settings& game) {
  // Only a rating makes it worth dragging a game out until the board is full.
  const int moves = std::min((game.rules.cells() + 1) / 2, game.rated ? Ruleset::max_cells : 60);
  const TimeControl& clock = game.clock;
  return std::min(clock.initial(), clock.per_move + clock.increment + clock.base / moves);
}

/// The computer thinks at least this long about a move, however busy it is, if its clock allows. In
/// a fast game a move cannot wait for a thread to come free, so this is often all that it gets.
inline Millis least_thought(const Settings& game) {
  const bool is_fast = game.clock.timed() && time_a_move(game) < std::chrono::seconds{1};
  return Millis{game.rated && is_fast ? 25 : 5};
}

/// The milliseconds of each second that the computer needs for a game, if its opponent always moves
/// at once.
inline int thinking_load(const Settings& game) {
  if (!game.clock.timed()) return 0;
  return static_cast<int>(1000 * least_thought(game) / std::max(time_a_move(game), Millis{1}));
}

/// Whether the computer can be sure not to lose such a game on time.
inline bool computer_keeps_up(const Settings& game) {
  return !game.clock.timed() || time_a_move(game) >= 4 * least_thought(game);
}

}  // namespace inarow
