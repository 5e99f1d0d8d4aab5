#pragma once

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "bot/analysis/analyst.hpp"
#include "bot/coach/past_game.hpp"

namespace inarow {

inline constexpr Millis usual_review_time{5000};

/// What there is to say of a move. Only the two that are likely rest on estimates.
enum class Judgement : std::uint8_t {
  opening,
  likely_sound,
  likely_mistake,
  win_to_draw,
  win_to_loss,
  draw_to_loss,
  already_lost,
  holds_draw,
  keeps_win,
  wins,
};

/// How far the finding of a mistake can be trusted.
enum class Sureness : std::uint8_t { proved, likely, unsure };

/// The verdict on one move. Both outlooks are for the player who made it.
struct MoveReview {
  /// From 1.
  int ply = 0;
  Cell cell;
  Outlook before;
  Outlook after;
  /// The moves proved to keep the value `before`; if that is unknown, the one that looked best.
  /// It is empty where the value follows from the move before, and no move was found in the time.
  /// For a mistake these are the better moves, of which none may have been found.
  std::vector<Cell> best;
  /// It was set, or placed before the players had their colours, and so is nobody's mistake.
  bool in_opening = false;
  /// For a mistake, and for any move after which the game is proved lost: how the opponent makes
  /// the most of it.
  std::vector<Cell> punishment;
  /// The last move of `punishment` wins the game.
  bool to_the_end = false;
  /// The loser made no clear mistake, and this is one of their worst moves.
  bool among_worst = false;
  /// Whether the engine would have played it, if the player had a real choice. Where a board is
  /// solved, the engine has no reason to prefer one of the moves that keep the value, so any
  /// counts.
  std::optional<bool> engines_choice;

  Side mover() const { return side_after(ply - 1); }
  bool proven() const { return before.proven() && after.proven(); }
  /// In the expected score.
  double fall() const { return before.score - after.score; }
  /// It threw away a win or a draw, or if not `proven`, it seems to have.
  bool clear_mistake() const;
  bool mistake() const { return among_worst || clear_mistake(); }
  /// Of a mistake.
  Sureness sureness() const;
  Judgement judgement() const;
  /// `??` for a proved mistake, `?` for a likely one, `?!` for an unsure one, else nothing.
  std::string_view sign() const;
  /// How the position after it stands for `side`.
  Outlook outlook_for(Side side) const { return side == mover() ? after : after.for_opponent(); }
  /// The side that is proved lost after it, if either is.
  std::optional<Side> lost_side() const;
};

/// In the order of the moves. Each position has one outlook, which is the `after` of one move and
/// the `before` of the next, and no move's `after` is better than its `before`.
using Review = std::vector<MoveReview>;

/// Is told how many moves have been worked through.
using ReviewProgress = std::function<void(int)>;

/// Judges every move within the budget. It works back from the end, where proofs are cheap and each
/// helps with the one before, and then carries what they imply forward. A loser without a clear
/// mistake is shown their worst moves, unless each of their moves is proved to be a best one.
Review review_game(Analyst& analyst, const PastGame& past, search::Budget& budget,
                   const ReviewProgress& on_progress = {});

/// By the result if there is one, else by the last position. The review must not be empty.
std::optional<Side> loser_of(const Review& review, const PastGame& past);

/// The number of the move to show first: the loser's first mistake, else anybody's, else 0.
int first_mistake(const Review& review, const PastGame& past);

}  // namespace inarow
