#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bot/coach/motive.hpp"
#include "bot/coach/review.hpp"

namespace inarow {

/// What a pupil is asked for.
enum class Aim : std::uint8_t {
  /// To play a won position out. Any move that is proved to win will do, however slowly.
  win,
  /// One move that is no mistake.
  mend,
};

/// The verdict on a pupil's move. `text` is made from the rest.
struct Attempt : MoveReview {
  enum class Fault : std::uint8_t { loses, only_draws, no_win_found, worsens, illegal };

  /// The move stays on the board.
  bool right = true;
  /// There is nothing more to find.
  bool solved = false;
  std::optional<Fault> fault;
  /// Of a right move, if it is worth telling; or in a drill, of a wrong move's punishment.
  std::optional<Motive> motive;
  /// The most stubborn defence, if play goes on.
  std::optional<Cell> reply;
  /// In a drill: the other moves that were right.
  std::vector<Cell> also_good;
  std::string text;

  /// Finds the move wrong: for what is proved of it, or else for `unproved`.
  void reject(Fault unproved = Fault::worsens);
};

/// "Right: b2, which blocks a line."
std::string praise_text(const Attempt& attempt, const Ruleset& rules);

/// `cell` must be legal. To mend a reviewed move, the verdict goes by the review's `finding`: its
/// better moves are right and its own is wrong. No verdict on mending depends on what `analyst`
/// has seen, or on `budget`, unless it takes several times the time that is in it.
Attempt judge_attempt(Analyst& analyst, const Game& game, Cell cell, Aim aim,
                      search::Budget& budget, const std::optional<MoveReview>& finding = {});

}  // namespace inarow
