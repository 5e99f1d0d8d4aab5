#pragma once

#include <vector>

#include "bot/analysis/analyst.hpp"
#include "client/screen/board_view.hpp"

/// What the coach finds, as words on a board's cells.
namespace inarow::client {

Ink ink_of(const Outlook& outlook);

/// The value of each line, on its first cell. Where there is room for one character, a proof is W,
/// = or L, and an estimate its rank.
BoardOverlay::Notes notes_of(const std::vector<ValuedLine>& lines);

/// The `opening_marks`.
BoardOverlay::Notes opening_notes(const Game& game);

}  // namespace inarow::client
