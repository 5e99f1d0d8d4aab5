#pragma once

#include <iosfwd>
#include <vector>

#include "bot/tools/gomoku/self_play.hpp"

namespace inarow::search::gomoku::tuning {

/// Learns all the weights afresh from `lessons`, and writes them as the file gomoku.weights. The
/// losses go to standard error.
void fit(const std::vector<Lesson>& lessons, int epochs, std::mt19937_64& random,
         std::ostream& out);

}  // namespace inarow::search::gomoku::tuning
