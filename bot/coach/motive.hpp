#pragma once

#include <string_view>

#include "common/rules/game.hpp"

namespace inarow {

/// What a move does, as a player would put it; the most telling first. A motive only explains a
/// move. Whether the move is any good is for the solver to say.
enum class Motive : std::uint8_t {
  win,
  block_and_fork,
  block,
  fork,
  stop_fork,
  threat,
  fork_threat,
  centre,
  corner,
  edge,
  other,
  // Only in an opening.
  even_opening,
  take_x,
  take_o,
  add_two,
  even_count,
  best_offers,
  worst_offer,
};

/// `move` must be legal.
Motive motive_of(const Game& game, Cell move);

/// "makes a fork, two ways to win at once"
std::string_view motive_text(Motive motive);

}  // namespace inarow
