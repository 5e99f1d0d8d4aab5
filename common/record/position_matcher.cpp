#include "common/record/position_matcher.hpp"

#include <algorithm>
#include <utility>

namespace inarow {

PositionMatcher::PositionMatcher(const Game& position)
    : rules_(position.rules().without_opening()), plies_(position.plies()) {
  // The first two turns keep the bottom down, and the first four keep the rows as rows.
  const int flat_turns = rules_.width() == rules_.height() ? Symmetry::turns : 4;
  for (int turn = 0; turn < (rules_.gravity() ? 2 : flat_turns); ++turn) {
    const auto way = static_cast<Ways>(1U << turn);
    const Symmetry symmetry = turned(turn);
    all_ |= way;
    for (int index = 0; index < rules_.cells(); ++index) {
      const auto side = position.at(symmetry({index / rules_.width(), index % rules_.width()}));
      if (side) holds_[*side][index] |= way;
    }
  }
}

std::vector<Cell> PositionMatcher::images(Ways ways, Cell cell) const {
  std::vector<Cell> cells;
  for (int turn = 0; turn < Symmetry::turns; ++turn) {
    const Cell image = turned(turn)(cell);
    if ((ways & (1U << turn)) != 0 && std::ranges::count(cells, image) == 0) cells.push_back(image);
  }
  std::ranges::sort(cells, {}, [](Cell each) { return std::pair(each.row, -each.col); });
  return cells;
}

Symmetry PositionMatcher::turned(int turn) const {
  const Cell corner = Symmetry{turn}({rules_.height() - 1, rules_.width() - 1});
  return {turn, {std::max(0, -corner.row), std::max(0, -corner.col)}};
}

}  // namespace inarow
