#include "bot/search/gomoku/pace.hpp"

#include <algorithm>

namespace inarow::search::gomoku {

void Pace::note(Spot best, Score score, int effort) {
  score = std::clamp(score, -max_estimate, max_estimate);
  if (best_ == no_spot) expected_ = score;
  unrest_ = unrest_ / 2 + (best_ != no_spot && best != best_ ? 60 : 0);

  // Where the other moves take few nodes to refute, the best one is plain.
  const int for_rivals = 140 - effort;
  const int for_changes = 100 + unrest_;
  const int for_trouble = std::clamp(100 + expected_ - score, 85, 160);
  share_ = for_rivals * for_changes / 100 * for_trouble / 100;

  best_ = best;
  expected_ = (expected_ + score) / 2;
}

}  // namespace inarow::search::gomoku
