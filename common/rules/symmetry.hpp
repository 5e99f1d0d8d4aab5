#pragma once

#include <span>
#include <vector>

#include "common/rules/ruleset.hpp"

namespace inarow {

/// One of the eight ways to turn and mirror the grid, followed by a shift.
struct Symmetry {
  static constexpr int turns = 8;

  /// From 0, which leaves every cell where it is.
  int turn = 0;
  Cell shift;

  Cell operator()(Cell cell) const;
};

/// The reflections and rotations that map some stones onto themselves, colour for colour. They are
/// taken about the stones' own centre, and the edges of the board play no part.
class Symmetries {
 public:
  /// The stones alternate in colour, and there is at least one.
  explicit Symmetries(std::span<const Cell> stones);

  /// Whether one of them maps one cell onto the other. A cell is equivalent to itself.
  bool are_equivalent(Cell one, Cell another) const;

  /// The same cells in the same order, with those that are equivalent gathered behind the first.
  std::vector<std::vector<Cell>> grouped(std::span<const Cell> cells) const;

  auto begin() const { return all_.begin(); }
  auto end() const { return all_.end(); }

 private:
  std::vector<Symmetry> all_;
};

}  // namespace inarow
