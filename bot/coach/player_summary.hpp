#pragma once

#include <array>
#include <string>
#include <vector>

#include "bot/coach/review.hpp"

namespace inarow {

/// How often and when one player goes wrong, over many games.
class PlayerSummary {
 public:
  /// Letter case does not matter.
  explicit PlayerSummary(std::string name) : name_(std::move(name)) {}

  bool plays(const PastGame& past, Side side) const;
  /// `number` is the game's place in its file.
  void add(const PastGame& past, const Review& review, int number);

  int games() const { return games_; }
  std::vector<std::string> report() const;

 private:
  struct Count {
    /// Those that could have been mistakes: not set, and not in a game that was lost already.
    int moves = 0;
    int mistakes = 0;
  };

  void add_side(const PastGame& past, const Review& review, Side side, int number);

  std::string name_;
  int games_ = 0;
  /// For each third of a game.
  std::array<Count, 3> stages_{};
  int proved_mistakes_ = 0;
  int wins_thrown_ = 0;
  /// A line for each.
  std::vector<std::string> losses_;
};

}  // namespace inarow
