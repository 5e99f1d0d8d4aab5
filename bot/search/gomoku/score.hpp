#pragma once

namespace inarow::search::gomoku {

/// How good a position is for the side to move: an estimate, or beyond `max_estimate` a forced end.
using Score = int;

/// Estimates are log-odds of winning times this, so 200 stands for an expected score of 73%.
inline constexpr Score score_per_logit = 200;
inline constexpr Score max_estimate = 5000;
inline constexpr Score infinite_score = 30000;

constexpr Score win_in(int plies) { return infinite_score - plies; }
constexpr Score loss_in(int plies) { return -win_in(plies); }
constexpr bool is_win(Score score) { return score > 2 * max_estimate; }
constexpr bool is_loss(Score score) { return is_win(-score); }
constexpr bool is_decided(Score score) { return is_win(score) || is_loss(score); }
constexpr int plies_to_end(Score decided) {
  return infinite_score - (decided > 0 ? decided : -decided);
}

/// How much further to search, in hundredths of a ply, since forcing moves cost less than one.
using Depth = int;
inline constexpr Depth one_ply = 100;

/// The scores that still matter: those above `alpha` and below `beta`.
struct Window {
  Score alpha = -infinite_score;
  Score beta = infinite_score;

  /// As the opponent sees it.
  Window operator-() const { return {-beta, -alpha}; }
  /// Whether the exact score is wanted, and not only which side of a bound it is on.
  bool wide() const { return beta - alpha > 1; }
  static Window just_above(Score score) { return {score, score + 1}; }
};

}  // namespace inarow::search::gomoku
