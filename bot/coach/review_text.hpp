#pragma once

#include <string>
#include <vector>

#include "bot/coach/review.hpp"

namespace inarow {

/// What decided a game.
struct Decision {
  enum class Kind : std::uint8_t {
    not_found,
    off_the_board,
    losing_move,
    win_slipped,
    lost_in_opening,
    lost_from_start,
    lost_by_move,
  };

  Kind kind = Kind::not_found;
  /// Whom it is about, and the move of the review that shows it.
  Side side = Side::a;
  const MoveReview* move = nullptr;
};

/// The review must not be empty.
Decision decision_of(const Review& review, const PastGame& past);

/// "throws away the draw, and loses. Better: a1 or c3."
std::string verdict_text(const MoveReview& move, const Ruleset& rules);

/// "X wins by a3 a2 c1.", or nothing for a move that is not punished.
std::string punishment_text(const MoveReview& move, const Ruleset& rules);

/// A win that is too long for that sentence, as rows of numbered moves. Otherwise there are none.
std::vector<std::string> punishment_rows(const MoveReview& move, const Ruleset& rules);

/// The mistake that lost the game, or where nobody lost, the last win thrown away. There may be
/// none.
const MoveReview* decisive_mistake(const Review& review, const PastGame& past);

/// Which move decided the game, or that none did, and how much of that is proved.
std::string summary_text(const Review& review, const PastGame& past);

/// Every mistake with its punishment, and the summary.
std::vector<std::string> report(const Review& review, const PastGame& past);

std::string to_json_line(const MoveReview& move, const PastGame& past);

}  // namespace inarow
