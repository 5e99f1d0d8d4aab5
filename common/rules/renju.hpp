#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "common/rules/ruleset.hpp"
#include "common/rules/side.hpp"

namespace inarow {

/// What Renju forbids X to make. A stone that makes several is named for the first.
enum class Foul : std::uint8_t { overline, double_four, double_three };

/// Stones as Renju's referee looks at them: along the lines through one cell. It knows nothing of
/// turns; every cell given to it must be on the board.
class RenjuBoard {
 public:
  explicit RenjuBoard(const Ruleset& rules);

  /// Puts a stone on a free cell, or takes the side's own stone off.
  void toggle(Side side, Cell cell) { points_[index_of(cell)] ^= side == Side::a ? black : white; }

  /// Why X may not play this free cell, if so. It tries stones out, and takes them off again.
  std::optional<Foul> foul_at(Cell cell) { return foul_at(index_of(cell)); }

 private:
  /// A five through a cell, and the cell past its end, lie within this distance.
  static constexpr int reach = 5;
  static constexpr int stride = Ruleset::max_side + reach;
  static constexpr std::array<int, 4> steps{1, stride - 1, stride, stride + 1};
  /// A free point is 0, and the border is white.
  static constexpr std::uint8_t black = 1;
  static constexpr std::uint8_t white = 2;

  class Line;

  static int index_of(Cell cell) { return (cell.row + reach) * stride + cell.col + reach; }

  Line line_through(int index, int step) const;
  std::optional<Foul> foul_at(int index);
  bool is_real_three(const Line& line, int index, int step);

  std::array<std::uint8_t, (Ruleset::max_side + 2 * reach) * stride + reach> points_;
};

}  // namespace inarow
