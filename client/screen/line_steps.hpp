#pragma once

#include <vector>

#include "client/screen/board_view.hpp"
#include "client/screen/keys.hpp"

namespace inarow::client {

/// A line that was not played, and how much of it is on the board.
class LineSteps {
 public:
  /// If it is another line, it starts with its first moves on the board, or with none.
  void show(const std::vector<Cell>& line, bool at_once = true);
  bool is_on_board() const { return step_ > 0; }

  Choices choices();

  /// Numbers the latest moves in `overlay`, and returns the position to draw, which has the earlier
  /// ones as stones. A small cell has room for one digit.
  Game lay_on(const Game& position, BoardOverlay& overlay) const;

  /// A long line, as rows of numbered moves that are cut off `panel`.
  void draw(Canvas& canvas, Rect& panel, const Ruleset& rules);

 private:
  std::vector<Cell> line_;
  int step_ = 0;
};

}  // namespace inarow::client
