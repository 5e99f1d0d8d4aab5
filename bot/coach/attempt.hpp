#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bot/analysis/analyst.hpp"

namespace inarow {

/// What a pupil is asked for.
enum class Aim : std::uint8_t {
  /// To play a won position out. Any move that is proved to win will do, however slowly.
  win,
  /// One move that is no mistake.
  mend,
};

struct Attempt {
  /// The move stays on the board.
  bool right = false;
  /// There is nothing more to find.
  bool solved = false;
  /// The most stubborn defence, if play goes on.
  std::optional<Cell> reply;
  std::string text;
  /// For a wrong move: how the opponent answers.
  std::vector<Cell> punishment;
};

/// `cell` must be legal.
Attempt judge_attempt(Analyst& analyst, const Game& game, Cell cell, Aim aim,
                      search::Budget& budget);

}  // namespace inarow
