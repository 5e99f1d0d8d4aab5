#pragma once

#include <cstdint>
#include <random>
#include <vector>

#include "bot/search/gomoku/settings.hpp"

namespace inarow::search::gomoku {

struct RootMove {
  Spot spot = no_spot;
  /// Added to its estimates.
  Score bonus = 0;
  Appeal appeal = 0;
  /// Known to lose, however deep the search.
  bool loses = false;
  /// What its searches have taken so far.
  std::uint64_t nodes = 0;
};

/// The moves to choose from, likeliest first; at least one. `evaluator` must be at `game`.
std::vector<RootMove> root_moves(const Game& game, Evaluator& evaluator,
                                 const SearchSettings& settings, std::mt19937_64& random,
                                 const SpotSet& left_out);

}  // namespace inarow::search::gomoku
