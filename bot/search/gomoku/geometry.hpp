#pragma once

#include <array>
#include <cstdint>

#include "bot/search/gomoku/profile.hpp"
#include "bot/search/gomoku/spot_set.hpp"

namespace inarow::search::gomoku {

/// Steps along a row, a column and the two diagonals.
inline constexpr std::array<Cell, direction_count> directions{{{0, 1}, {1, 0}, {1, 1}, {1, -1}}};

/// What never changes during a game: which lines pass through a spot, and what lies around it.
class Geometry {
 public:
  /// Room for the longest family of lines, the diagonals, in each direction.
  static constexpr int max_lines = direction_count * 2 * Ruleset::max_side;

  /// Where a spot lies in one direction.
  struct Place {
    std::uint8_t line = 0;
    std::uint8_t bit = 0;
  };

  explicit Geometry(const Ruleset& rules);

  Spot spot(Cell cell) const { return cell.row * width_ + cell.col; }
  Cell cell(Spot spot) const { return cells_[spot]; }

  Place place(Spot spot, int direction) const { return places_[spot][direction]; }
  /// From a spot to the one at the next bit of its line.
  int step(int direction) const { return steps_[direction]; }
  /// The bits of a line that are on the board.
  std::uint64_t extent(int line) const { return extents_[line]; }

  /// Where a mark makes moves worth a look: two cells all round, and three along its lines.
  const SpotSet& around(Spot spot) const { return around_[spot]; }
  /// The spots that could be in one winning line with `spot`.
  const SpotSet& in_line_with(Spot spot) const { return in_line_[spot]; }

 private:
  void place_on_lines(Cell cell);
  void find_neighbours(Cell cell, const Ruleset& rules);

  int width_;
  std::array<int, direction_count> steps_{};
  BySpot<Cell> cells_;
  BySpot<std::array<Place, direction_count>> places_;
  std::array<std::uint64_t, max_lines> extents_{};
  BySpot<SpotSet> around_;
  BySpot<SpotSet> in_line_;
};

}  // namespace inarow::search::gomoku
