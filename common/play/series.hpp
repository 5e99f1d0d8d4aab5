#pragma once

#include <cstdlib>
#include <optional>

#include "common/rules/ending.hpp"

namespace inarow {

/// The running score of a game and its rematches, by the sides that the players now have.
struct Series {
  BySide<int> wins;
  int draws = 0;

  int games() const { return wins.a + wins.b + draws; }

  Series after(Result result) const {
    return {
        {wins.a + (result == Result::a_wins ? 1 : 0), wins.b + (result == Result::b_wins ? 1 : 0)},
        draws + (result == Result::draw ? 1 : 0)};
  }

  /// With a game that may not be over yet.
  Series after(const std::optional<Ending>& ending) const {
    return ending ? after(ending->result) : *this;
  }

  /// Of the score before a game: whether that game is one of several.
  bool is_shown(int best_of) const { return best_of > 0 || games() > 0; }

  /// Whether it is a best of that many, and the games that are left could still change who wins it.
  bool goes_on(int best_of) const {
    return games() < best_of && std::abs(wins.a - wins.b) <= best_of - games();
  }

  bool operator==(const Series&) const = default;
};

}  // namespace inarow
