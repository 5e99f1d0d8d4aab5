#pragma once

#include <string>

#include "common/rules/game.hpp"

namespace inarow::client {

/// The board in ASCII, with its coordinates and without a final line break. The last move is in
/// (parentheses), a winning line in [brackets], and a forbidden cell is #. An opening has its
/// `opening_marks`, and its name in a last line.
std::string board_text(const Game& game);

}  // namespace inarow::client
