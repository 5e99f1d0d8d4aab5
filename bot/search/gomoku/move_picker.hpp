#pragma once

#include <array>
#include <cstdint>

#include "bot/search/gomoku/evaluation.hpp"
#include "bot/search/gomoku/position.hpp"
#include "bot/search/gomoku/score.hpp"

namespace inarow::search::gomoku {

/// Which moves have lately been best elsewhere in the tree.
class History {
 public:
  /// `ceiling` is the most appeal that a move can gain or lose.
  explicit History(Appeal ceiling) : ceiling_(ceiling) {}

  Appeal appeal(const Position& position, Spot move) const {
    return merits_[position.mover()][kind(position, move)][move] * ceiling_ / full_merit;
  }

  /// Notes whether `move`, not yet played, refuted the opponent's last at this depth.
  void note(const Position& position, Spot move, Depth depth, bool refuted);

 private:
  static constexpr int full_merit = 8192;

  /// A spot that is good as an attack says little about it as a quiet move.
  static int kind(const Position& position, Spot move) {
    return position.profile(position.mover(), move).threat() == Threat::none ? 0 : 1;
  }

  Appeal ceiling_;
  BySide<std::array<BySpot<std::int16_t>, 2>> merits_{};
};

/// Hands out a node's moves, likeliest first. Most nodes need only a few, so nothing is sorted.
class MovePicker {
 public:
  /// `hint` comes first, unless it is `no_spot`. The rest of the shortlist follows.
  MovePicker(const Position& position, const Evaluation& evaluation, const History& history,
             Spot hint);

  /// `no_spot` when there are no more.
  Spot next();

  /// For when there are no more: goes on to those of `moves` that it has not given.
  void widen(Evaluator& evaluator, const SpotSet& moves);

  /// How much less appeal the last move given has than the likeliest.
  Appeal shortfall() const { return shortfall_; }

 private:
  void add(Spot move, Appeal appeal);

  Spot hint_;
  SpotSet known_;
  Appeal shortfall_ = 0;
  Appeal top_ = -infinite_score;
  int size_ = 0;
  /// Appeal in the high half and spot in the low, so that the greatest number is the best move.
  BySpot<std::int32_t> rated_;
};

}  // namespace inarow::search::gomoku
