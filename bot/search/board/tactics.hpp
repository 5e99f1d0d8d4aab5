#pragma once

#include <optional>
#include <vector>

#include "common/rules/game.hpp"

namespace inarow::search {

/// The position after a legal move.
Game after(Game game, Cell move);

/// The legal cells on which `side` would win at once, whoever's turn it is.
std::vector<Cell> winning_moves(const Game& game, Side side);

/// A move that needs no thought: a win, else a block of the opponent's win, else the only move.
std::optional<Cell> obvious_move(const Game& game);

}  // namespace inarow::search
