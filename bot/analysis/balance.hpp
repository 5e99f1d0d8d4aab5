#pragma once

#include <memory>

#include "bot/analysis/analyst.hpp"

namespace inarow {

namespace search {
class OpeningJudge;
}

/// Tells the openings of one ruleset that give both sides the same chances. It counts nodes and not
/// time, so the same questions in the same order get the same answers.
class Balance {
 public:
  Balance();
  ~Balance();

  /// Proved drawn, or judged even if the solver has turned out to be of no use for such openings.
  bool is_even(const Game& game);

  /// How many of those that it has accepted were proved drawn.
  int proved_draws() const { return proved_draws_; }

 private:
  bool seems_even(const Game& game);

  Analyst analyst_;
  std::unique_ptr<search::OpeningJudge> judge_;
  /// How many more positions the solver may fail to prove.
  int patience_ = 4;
  int proved_draws_ = 0;
};

}  // namespace inarow
