#include "bot/coach/attempt.hpp"

#include <fmt/format.h>

#include "bot/coach/motive.hpp"
#include "bot/coach/review_text.hpp"
#include "bot/search/board/tactics.hpp"

namespace inarow {
namespace {

/// Well under what makes a mistake, so that the mistake itself does not pass on a second look.
constexpr double harmless_fall = 0.1;

std::string praise(const Game& game, Cell cell) {
  const Motive motive = motive_of(game, cell);
  const std::string move = move_text(cell, game.rules());
  return motive < Motive::centre ? fmt::format("Right: {}, which {}.", move, motive_text(motive))
                                 : fmt::format("Right: {}.", move);
}

Attempt slip(const Game& game, const MoveReview& move, std::string_view fault) {
  const std::string punishment = punishment_text(move, game.rules());
  return {.text = fmt::format("Not {}: {}. {}{}Try again.", move_text(move.cell, game.rules()),
                              fault, punishment, punishment.empty() ? "" : " "),
          .punishment = move.punishment};
}

std::string_view proved_fault(const Outlook& after) {
  return after.value == Value::loss ? "it loses" : "it only draws";
}

Attempt try_to_win(Analyst& analyst, const Game& game, Cell cell, search::Budget& budget) {
  const Game next = search::after(game, cell);
  const ValuedLine answer = next.over() ? ValuedLine{{}, Outlook::of(search::Proof(next))}
                                        : analyst.best_line(next, budget);
  const Outlook after = answer.outlook.for_opponent();
  if (after.value != Value::win) {
    return slip(game,
                {.ply = next.plies(), .cell = cell, .after = after, .punishment = answer.moves},
                after.proven() ? proved_fault(after) : "no win is found after it");
  }
  if (next.over()) return {.right = true, .solved = true, .text = praise(game, cell)};
  const Cell reply = search::obvious_move(next).value_or(answer.moves.front());
  return {.right = true,
          .reply = reply,
          .text = fmt::format("{} {} answers {}. You win within {}.", praise(game, cell),
                              mark_of(next.to_move()), move_text(reply, game.rules()),
                              moves_text(after.moves()))};
}

Attempt try_to_mend(Analyst& analyst, const Game& game, Cell cell, search::Budget& budget) {
  const MoveReview move = review_move(analyst, game, cell, budget);
  if (move.before.score - move.after.score < harmless_fall) {
    return {.right = true,
            .solved = true,
            .text = fmt::format("{} That is {}.", praise(game, cell), outlook_text(move.after))};
  }
  if (move.after.proven()) return slip(game, move, proved_fault(move.after));
  return slip(
      game, move,
      fmt::format("it goes from {} to {}", outlook_text(move.before), outlook_text(move.after)));
}

}  // namespace

Attempt judge_attempt(Analyst& analyst, const Game& game, Cell cell, Aim aim,
                      search::Budget& budget) {
  return (aim == Aim::win ? try_to_win : try_to_mend)(analyst, game, cell, budget);
}

}  // namespace inarow
