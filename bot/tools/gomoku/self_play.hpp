#pragma once

#include <cstdint>
#include <iosfwd>
#include <optional>
#include <random>
#include <string>
#include <vector>

#include "bot/search/gomoku/engine.hpp"

namespace inarow::search::gomoku::tuning {

/// A game of the engine against itself, with what it thought at each move. It stops once the end
/// is evident.
struct Lesson {
  struct Turn {
    /// Now and then not the best, so that the engine also learns what mistakes look like.
    Spot played = no_spot;
    /// `no_spot` in the opening, which is random.
    Spot best = no_spot;
    Score score = 0;
  };

  Ruleset rules;
  std::vector<Turn> turns;
};

/// One line: the rules, then three numbers a turn.
std::ostream& operator<<(std::ostream& out, const Lesson& lesson);
/// Throws on a line that is not a lesson.
Lesson parse_lesson(const std::string& line);

/// A legal move drawn by the policy's own odds, flattened so that unlikely ones come up too.
std::optional<Spot> plausible_move(Evaluator& evaluator, std::mt19937_64& random);

Lesson play_lesson(const Ruleset& rules, std::uint64_t nodes, std::mt19937_64& random);

}  // namespace inarow::search::gomoku::tuning
