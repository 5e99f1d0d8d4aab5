#pragma once

#include <functional>
#include <string>
#include <vector>

#include "bot/analysis/analyst.hpp"

namespace inarow {

/// How many moves a player in a game is shown an estimate for.
inline constexpr int moves_valued = 5;

/// The best few moves of a position.
struct Survey {
  /// Best first. After those that were asked for come any others that are known, without their
  /// lines.
  std::vector<ValuedLine> lines;
  /// More time would change nothing.
  bool settled = false;
};

/// Deepens until the first `count` lines are settled or the budget is spent, and tells `on_deeper`
/// of each round. The game must not be over. In an opening it lists only the cells that the step
/// allows, valued as if no choice followed. Of Renju's fifth moves that are equivalent, it lists
/// one.
Survey survey_of(Analyst& analyst, const Game& game, int count, search::Budget& budget,
                 const std::function<void(const Survey&)>& on_deeper = {});

/// "Estimates, not proofs: h8 62%, i9 55%.", or nothing if it has none.
std::string estimates_text(const Survey& survey, const Ruleset& rules);

/// "62%     h8 i9 j8"
std::string survey_line_text(const ValuedLine& line, const Ruleset& rules);

}  // namespace inarow
