#pragma once

#include <algorithm>

#include "bot/search/gomoku/evaluator.hpp"

namespace inarow::search::gomoku {

/// How likely a move is to be the best: the logarithm of that, in hundredths, up to a constant.
using Appeal = int;

/// Guesses the appeal of moves in one position, without playing them. It must not be used once the
/// evaluator has looked at another.
class Policy {
 public:
  static constexpr Appeal limit = 5000;

  explicit Policy(Evaluator& evaluator)
      : impression_(evaluator.impression()), sighted_(evaluator.position().near_spots()) {}

  Appeal appeal(Spot spot) const {
    if (!sighted_.contains(spot)) return -limit;
    int product = 0;
    for (int lane = 0; lane < weights::lanes; ++lane) {
      product += impression_.states[spot][lane] * impression_.taste[lane];
    }
    return std::clamp(product / (Network::state_unit * Network::layer_unit / 100), -limit, limit);
  }

 private:
  const Impression& impression_;
  SpotSet sighted_;
};

}  // namespace inarow::search::gomoku
