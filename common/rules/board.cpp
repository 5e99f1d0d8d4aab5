#include "common/rules/board.hpp"

#include <algorithm>

namespace inarow {

Board::Board(const Ruleset& rules) : height_(rules.height()), lines_(rules) {
  static_assert(Ruleset::max_side * (Ruleset::max_side + 1) <= Bitboard<7>::capacity);
  const int bits = rules.width() * (rules.height() + 1);
  if (bits > Bitboard<4>::capacity) {
    marks_ = Marks<7>{};
  } else if (bits > Bitboard<1>::capacity) {
    marks_ = Marks<4>{};
  }
}

std::optional<Side> Board::at(Cell cell) const {
  return std::visit(
      [bit = bit_of(cell)](const auto& marks) -> std::optional<Side> {
        if (marks.a.test(bit)) return Side::a;
        if (marks.b.test(bit)) return Side::b;
        return std::nullopt;
      },
      marks_);
}

void Board::toggle(Side side, Cell cell) {
  std::visit([&](auto& marks) { marks[side].flip(bit_of(cell)); }, marks_);
}

bool Board::has_line(Side side) const {
  return std::visit([&](const auto& marks) { return lines_.has_line(marks, side); }, marks_);
}

std::vector<Cell> Board::line_cells(Side side) const {
  std::vector<Cell> cells;
  const auto add = [&](int bit) {
    cells.push_back({height_ - 1 - bit % (height_ + 1), bit / (height_ + 1)});
  };
  std::visit([&](const auto& marks) { lines_.line_cells(marks, side).for_each(add); }, marks_);
  std::ranges::sort(cells);
  return cells;
}

}  // namespace inarow
