#pragma once

#include <functional>
#include <string>
#include <vector>

#include "bot/coach/attempt.hpp"
#include "bot/coach/review.hpp"

namespace inarow::client {

/// A puzzle, or a mistake to be tried again, and how far the user has come with it.
struct Exercise {
  Game game;
  Aim aim = Aim::win;
  std::string title;
  /// "X to play, and win in 3 moves."
  std::string task;
  /// A right move in the first position, if one is known, and in a puzzle the rest of the win.
  std::vector<Cell> solution;
  /// For a mistake: what the review found.
  std::optional<MoveReview> finding;
  /// What to remember, and under which key, once it is solved or skipped.
  std::pair<std::string, std::string> progress;
  bool solved = false;

  /// Plays `cell` and the reply to it, if the attempt was right.
  void apply(Cell cell, const Attempt& attempt);
  /// The user is through with it.
  void put_away() const;
};

using Exercises = std::vector<Exercise>;
/// It may search, and so belongs on the coach's thread.
using ExerciseMaker = std::function<Exercises(Analyst&, search::Budget&)>;
inline constexpr Millis time_to_make_exercises{2000};

/// The wins that the user missed in their latest games of these rules, and then the puzzles from
/// the first that they have not been through. Throws if the rules have neither puzzles nor games.
ExerciseMaker puzzles_of(const Ruleset& rules);

/// The review's mistakes from that move on, and then those before it.
Exercises mistakes_of(const Review& review, const PastGame& past, int ply);

}  // namespace inarow::client
