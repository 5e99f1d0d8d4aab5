#pragma once

#include <string>
#include <vector>

#include "bot/analysis/analyst.hpp"
#include "bot/coach/past_game.hpp"

namespace inarow {

/// The side to move wins.
struct Puzzle {
  Game game;
  /// In this many moves of their own.
  int moves = 0;
  /// A first move that does it.
  Cell solution;
  /// The whole win against a stubborn defence, from `solution`.
  std::vector<Cell> line;
};

/// Those that come with the programs, the easiest first. Only the presets have any.
std::vector<Puzzle> puzzles_for(const Ruleset& rules);

/// A line of puzzles.txt: the rules, `moves`, `line` with commas in it, and then the game.
std::string puzzle_line(const Puzzle& puzzle);

/// The positions in which `side` had a short win and let it go, the latest first.
std::vector<Puzzle> missed_wins(Analyst& analyst, const PastGame& past, Side side,
                                search::Budget& budget);

}  // namespace inarow
