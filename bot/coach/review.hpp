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

/// The verdict on one move. Both outlooks are for the player who made it.
struct MoveReview {
  /// From 1.
  int ply = 0;
  Cell cell;
  Outlook before;
  Outlook after;
  /// The moves proved to keep the value `before`; if that is unknown, the one that looked best.
  /// It is empty where the value follows from the move before, and no move was found in the time.
  std::vector<Cell> best;
  /// It was set, or placed before the players had their colours, and so is nobody's mistake.
  bool in_opening = false;
  /// For a mistake: how the opponent makes the most of it.
  std::vector<Cell> punishment;
  /// Whether the engine would have played it, if the player had a real choice. Where a board is
  /// solved, the engine has no reason to prefer one of the moves that keep the value, so any
  /// counts.
  std::optional<bool> engines_choice;

  Side mover() const { return side_after(ply - 1); }
  bool proven() const { return before.proven() && after.proven(); }
  /// It threw away a win or a draw, or if not `proven`, it seems to have.
  bool mistake() const;
  Judgement judgement() const;
  /// `??` for a proved mistake, `?` for an estimated one, else nothing.
  std::string_view sign() const;
  /// How the position after it stands for `side`.
  Outlook outlook_for(Side side) const { return side == mover() ? after : after.for_opponent(); }
};

/// In the order of the moves. Each position has one outlook, which is the `after` of one move and
/// the `before` of the next, and no move's `after` is better than its `before`.
using Review = std::vector<MoveReview>;

/// Is told how many moves have been worked through.
using ReviewProgress = std::function<void(int)>;

/// Judges every move within the budget. It works back from the end, where proofs are cheap and each
/// helps with the one before, and then carries what they imply forward.
Review review_game(Analyst& analyst, const PastGame& past, search::Budget& budget,
                   const ReviewProgress& on_progress = {});

/// The same for one legal move.
MoveReview review_move(Analyst& analyst, const Game& game, Cell cell, search::Budget& budget);

}  // namespace inarow
