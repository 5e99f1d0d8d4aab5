#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "common/rules/game.hpp"
#include "common/rules/symmetry.hpp"

namespace inarow {

/// Finds one position at the start of games, however their boards are turned or mirrored. Most
/// games fail within a stone or two, so a search of them all needs no index.
class PositionMatcher {
 public:
  /// A bit for each `Symmetry::turn`.
  using Ways = std::uint8_t;

  explicit PositionMatcher(const Game& position);

  int plies() const { return plies_; }

  /// The turns of the board that make a game's first stones the position.
  Ways ways(const Ruleset& rules, int plies, const auto& stone_at) const {
    if (plies < plies_ || rules.without_opening() != rules_) return 0;
    Ways left = all_;
    for (int ply = 0; ply < plies_ && left != 0; ++ply)
      left &= holds_[side_after(ply)][index_of(stone_at(ply))];
    return left;
  }

  /// Where those turns take a cell: from the top, and within a row from the right, which is how
  /// Renju's openings are drawn.
  std::vector<Cell> images(Ways ways, Cell cell) const;

 private:
  int index_of(Cell cell) const { return cell.row * rules_.width() + cell.col; }
  Symmetry turned(int turn) const;

  Ruleset rules_;
  int plies_;
  Ways all_ = 0;
  /// For each cell, the turns that take it to a stone of that colour.
  BySide<std::array<Ways, Ruleset::max_cells>> holds_;
};

}  // namespace inarow
