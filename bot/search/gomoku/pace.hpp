#pragma once

#include "bot/search/gomoku/score.hpp"
#include "bot/search/gomoku/spot_set.hpp"

namespace inarow::search::gomoku {

/// Judges how much of its usual time a move deserves, from how the deepening goes.
class Pace {
 public:
  /// Notes what a search to one more ply found. `effort` is the share of all the nodes that went
  /// into the best move, in hundredths.
  void note(Spot best, Score score, int effort);

  /// No deeper search is begun after this share of the usual time, in hundredths.
  int share() const { return share_; }

 private:
  Spot best_ = no_spot;
  /// A mean of the scores so far, in which the late ones count most.
  Score expected_ = 0;
  /// Rises with each change of the best move, and halves with each ply.
  int unrest_ = 0;
  int share_ = 100;
};

}  // namespace inarow::search::gomoku
