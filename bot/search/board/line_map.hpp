#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "common/rules/ruleset.hpp"
#include "common/rules/side.hpp"

namespace inarow::search {

/// A cell's number, in reading order.
using Square = int;

/// The geometry of a ruleset: every run of k cells that could win, and the board's symmetries.
class LineMap {
 public:
  /// A position's Zobrist hash under each of the board's symmetries.
  using Hashes = std::array<std::uint64_t, 8>;

  /// The k squares `first`, `first + step` and so on.
  struct Line {
    Square first;
    int step;
    /// Neither end is at the edge, so under Caro it can be shut in.
    bool has_two_flanks;
  };

  struct SquareInfo {
    std::vector<int> lines;
    /// Where that can spoil them, the lines that have this square just past an end.
    std::vector<int> flanked;
    BySide<Hashes> hashes;
  };

  explicit LineMap(const Ruleset& rules);

  const Ruleset& rules() const { return rules_; }
  int line_count() const { return static_cast<int>(lines_.size()); }
  const Line& line(int index) const { return lines_[index]; }
  const SquareInfo& at(Square square) const { return squares_[square]; }

  Square square_of(Cell cell) const { return cell.row * rules_.width() + cell.col; }
  Cell cell_of(Square square) const { return {square / rules_.width(), square % rules_.width()}; }

 private:
  void add_line(Cell first, Cell direction);
  void add_hashes();
  Cell image(Cell cell, unsigned symmetry) const;

  Ruleset rules_;
  std::vector<Line> lines_;
  std::vector<SquareInfo> squares_;
};

}  // namespace inarow::search
