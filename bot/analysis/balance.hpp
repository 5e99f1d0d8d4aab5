#pragma once

#include "bot/analysis/analyst.hpp"
#include "bot/search/levels/opening_judge.hpp"

namespace inarow {

/// Tells the openings of one ruleset that give both sides the same chances. It counts nodes and not
/// time, so the same questions in the same order get the same answers.
class Balance {
 public:
  /// Proved drawn, or judged even if the solver has turned out to be of no use for such openings.
  bool is_even(const Game& game);

  /// How many of those that it has accepted were proved drawn.
  int proved_draws() const { return proved_draws_; }

 private:
  bool seems_even(const Game& game);

  Analyst analyst_;
  search::OpeningJudge judge_;
  /// How many more positions the solver may fail to prove.
  int patience_ = 4;
  int proved_draws_ = 0;
};

}  // namespace inarow
