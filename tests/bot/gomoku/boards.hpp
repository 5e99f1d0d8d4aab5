#pragma once

#include <random>

#include "tests/support/games.hpp"

namespace inarow::test {

inline Ruleset without_gravity(const Ruleset& rules) {
  return Ruleset::make(rules.width(), rules.height(), rules.k(),
                       rules.variant().with(Rule::gravity, false))
      .value();
}

/// A random game that is not over.
inline Game unfinished_game(std::mt19937_64& random, const Ruleset& rules, int most_plies) {
  Game game = random_game(random, rules, most_plies);
  if (game.over()) game.undo();
  return game;
}

}  // namespace inarow::test
