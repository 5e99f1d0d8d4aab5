#pragma once

#include "server/model/rows.hpp"

namespace inarow::server {

/// A game may begin while a player looks away, so a first move has a limit of its own. An opening's
/// choice is not held to that: it can be the hardest decision of the game.
inline bool is_first_move(const GameHeader& header, const Game& game) {
  return !game.has_acted(game.actor(), header.set_plies()) && game.turn().choices.empty();
}

/// A first move is off the clock, but for a tournament's, whose players have said that they are
/// ready, and a slow game's.
inline bool is_on_the_clock(const GameHeader& header, const Game& game) {
  return header.settings.clock.timed() &&
         (header.tournament || header.settings.clock.slow() || !is_first_move(header, game));
}

}  // namespace inarow::server
