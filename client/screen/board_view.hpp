#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "client/screen/canvas.hpp"
#include "common/rules/game.hpp"

namespace inarow::client {

/// What to show on a board besides the marks.
struct BoardOverlay {
  /// A word on a free cell, in the longest of its forms that fits.
  struct Note {
    /// Longest first; the last is one character.
    std::vector<std::string> forms;
    Ink ink = Ink::plain;
    /// The smallest cells lend it the gap before them, where that is free.
    bool may_widen = false;
  };

  using Notes = std::map<Cell, Note>;

  std::optional<Cell> cursor;
  Notes notes;
  /// Each stone shows its place in the game.
  bool numbered = false;
  std::function<void(Cell)> on_click;
};

inline Style style_of(Side side) { return {side == Side::a ? Ink::x : Ink::o, true}; }

/// The least room for a board and the panel beside it.
Size least_room_for(const Ruleset& rules);

/// Draws the board as large as `area` allows, and returns the panel beside it. As in line mode, the
/// last move is in (parentheses) and a winning line in [brackets].
Rect draw_board(Canvas& canvas, const Rect& area, const Game& game, const BoardOverlay& overlay);

/// The moves in two columns under a heading, scrolled to `current`, which counts from 1 and is
/// marked. `signs` are set after the moves, by ply.
void draw_moves(Canvas& canvas, Rect area, const Game& game, int current,
                const std::map<int, std::string_view>& signs = {},
                const std::function<void(int)>& on_click = {});

/// Takes a row off `area` for a rule with `title` in it.
void draw_heading(Canvas& canvas, Rect& area, std::string_view title);

}  // namespace inarow::client
