#pragma once

#include <functional>
#include <string>
#include <vector>

#include "bot/coach/analyst.hpp"
#include "bot/coach/past_game.hpp"

namespace inarow {

inline constexpr Millis usual_review_time{5000};

/// The verdict on one move. Both outlooks are for the player who made it.
struct MoveReview {
  /// From 1.
  int ply = 0;
  Cell cell;
  Outlook before;
  Outlook after;
  /// The moves proved to keep the value `before`; if that is unknown, the one that looked best.
  std::vector<Cell> best;
  /// It was set, or placed before the players had their colours, and so is nobody's mistake.
  bool in_opening = false;

  Side mover() const { return side_after(ply - 1); }
  bool proven() const { return before.proven() && after.proven(); }
  /// It threw away a win or a draw, or if not `proven`, it seems to have.
  bool mistake() const;
  /// `??` for a proved mistake, `?` for an estimated one, else nothing.
  std::string_view sign() const;
};

/// In the order of the moves.
using Review = std::vector<MoveReview>;

/// Judges every move within `limits`. It works back from the end, where proofs are cheap and each
/// helps with the one before; `on_move` hears of each verdict as it is reached.
Review review_game(const PastGame& past, const search::Limits& limits,
                   const std::function<void(const MoveReview&)>& on_move = {});

/// "throws away the draw, and loses. Better: a1 or c3."
std::string verdict_text(const MoveReview& move, const Ruleset& rules);

/// The mistake that lost the game, or where nobody lost, the last win thrown away. There may be
/// none.
const MoveReview* decisive_mistake(const Review& review, const PastGame& past);

/// Which move decided the game, or that none did, and how much of that is proved.
std::string summary_text(const Review& review, const PastGame& past);

/// Every mistake, a line each, and the summary.
std::vector<std::string> report(const Review& review, const PastGame& past);

std::string to_json_line(const MoveReview& move);

}  // namespace inarow
