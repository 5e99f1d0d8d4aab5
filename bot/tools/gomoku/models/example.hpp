#pragma once

#include <cstddef>
#include <vector>

#include "bot/search/gomoku/policy.hpp"

namespace inarow::search::gomoku::tuning {

/// A position, with what the network should make of it.
struct Example {
  /// With `no_spot` for `best`, or one that the policy is never asked about, it teaches no move.
  Example(const Position& position, float expected_score, Spot best);

  /// The moves to choose from come first, and the best is the first of those.
  std::vector<Sighting> cells;
  std::size_t choices = 0;
  weights::Regime regime;
  Trail trail;
  float target;
};

}  // namespace inarow::search::gomoku::tuning
