#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>

#include "bot/search/gomoku/evaluator.hpp"

namespace inarow::search::gomoku {

/// How likely a move is to be the best: the logarithm of that, in hundredths, up to a constant.
using Appeal = int;

/// Where the last two moves were, which the network is not shown.
class Trail {
 public:
  explicit Trail(const Position& position);

  /// The row of weights for steps from the mover's last move (0) or the opponent's (1).
  int row(int whose) const { return weights::offsets + situation_ * 2 + whose; }

  /// The lane in it for the step to `cell`.
  int lane(int whose, Cell cell) const {
    const int rows = std::min(std::abs(cell.row - recent_[whose].row), weights::far);
    const int cols = std::min(std::abs(cell.col - recent_[whose].col), weights::far);
    const int longer = std::max(rows, cols);
    return longer * (longer + 1) / 2 + std::min(rows, cols);
  }

 private:
  int situation_;
  std::array<Cell, 2> recent_;
};

/// Guesses the appeal of moves in one position, without playing them. It must not be used once the
/// evaluator has looked at another.
class Policy {
 public:
  explicit Policy(Evaluator& evaluator);

  Appeal appeal(Spot spot) const {
    if (!sighted_.contains(spot)) return -limit;
    int product = 0;
    for (int lane = 0; lane < weights::lanes; ++lane) {
      product += impression_.states[spot][lane] * impression_.taste[lane];
    }
    std::int64_t sum = product / (Network::state_unit * Network::layer_unit / weights::unit);
    for (int whose = 0; whose < 2; ++whose) {
      sum += rows_[trail_.row(whose)][trail_.lane(whose, geometry_.cell(spot))];
    }
    return std::clamp(static_cast<Appeal>(sum * 100 / weights::unit), -limit, limit);
  }

 private:
  static constexpr Appeal limit = 5000;

  const Geometry& geometry_;
  const Impression& impression_;
  const weights::Row* rows_ = weights::learnt().data();
  SpotSet sighted_;
  Trail trail_;
};

}  // namespace inarow::search::gomoku
