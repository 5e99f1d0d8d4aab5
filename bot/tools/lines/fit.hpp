#pragma once

#include <iosfwd>
#include <vector>

#include "bot/tools/lines/self_play.hpp"

namespace inarow::search::lines::tuning {

/// Learns all the weights afresh from `lessons`, and writes them as the file lines.weights. The
/// losses go to standard error.
void fit(const std::vector<Lesson>& lessons, int epochs, std::mt19937_64& random,
         std::ostream& out);

}  // namespace inarow::search::lines::tuning
