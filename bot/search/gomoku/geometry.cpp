#include "bot/search/gomoku/geometry.hpp"

namespace inarow::search::gomoku {

Geometry::Geometry(const Ruleset& rules) : width_(rules.width()) {
  for (int direction = 0; direction < direction_count; ++direction) {
    steps_[direction] = spot(directions[direction]);
  }
  for (int row = 0; row < rules.height(); ++row) {
    for (int col = 0; col < width_; ++col) {
      cells_[spot({row, col})] = {row, col};
      place_on_lines({row, col});
      find_neighbours({row, col}, rules);
    }
  }
}

void Geometry::place_on_lines(Cell cell) {
  const std::array<int, direction_count> numbers{
      cell.row, cell.col, cell.row - cell.col + Ruleset::max_side, cell.row + cell.col};
  for (int direction = 0; direction < direction_count; ++direction) {
    const int line = direction * (max_lines / direction_count) + numbers[direction];
    const int bit = LineBits::margin + (direction == 0 ? cell.col : cell.row);
    places_[spot(cell)][direction] = {static_cast<std::uint8_t>(line),
                                      static_cast<std::uint8_t>(bit)};
    extents_[line] |= std::uint64_t{1} << bit;
  }
}

void Geometry::find_neighbours(Cell cell, const Ruleset& rules) {
  const auto add = [&](SpotSet& set, int rows, int cols) {
    const Cell neighbour{cell.row + rows, cell.col + cols};
    if (rules.contains(neighbour)) set.insert(spot(neighbour));
  };
  const auto add_lines = [&](SpotSet& set, int length) {
    for (const Cell direction : directions) {
      for (int i = -length; i <= length; ++i) add(set, i * direction.row, i * direction.col);
    }
  };
  add_lines(in_line_[spot(cell)], rules.k() - 1);
  add_lines(around_[spot(cell)], 3);
  for (int rows = -2; rows <= 2; ++rows) {
    for (int cols = -2; cols <= 2; ++cols) add(around_[spot(cell)], rows, cols);
  }
}

}  // namespace inarow::search::gomoku
