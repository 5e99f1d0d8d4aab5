#include "bot/coach/attempt.hpp"

#include <fmt/format.h>

#include "bot/coach/review_text.hpp"
#include "bot/search/board/tactics.hpp"

namespace inarow {
namespace {

/// Well under what makes a mistake, so that the mistake itself does not pass on a second look.
constexpr double harmless_fall = 0.1;

Attempt try_to_win(Analyst& analyst, const Game& game, Cell cell, search::Budget& budget) {
  const Game next = search::after(game, cell);
  const ValuedLine answer = next.over() ? ValuedLine{{}, Outlook::of(search::Proof(next))}
                                        : analyst.best_line(next, budget);
  Attempt attempt{{.ply = next.plies(), .cell = cell, .after = answer.outlook.for_opponent()}};
  if (attempt.after.value != Value::win) {
    attempt.reject(Attempt::Fault::no_win_found);
    attempt.punishment = answer.moves;
  } else if (!next.over()) {
    attempt.reply = search::obvious_move(next).value_or(answer.moves.front());
  }
  return attempt;
}

Attempt try_to_mend(Analyst& analyst, const Game& game, Cell cell, search::Budget& budget) {
  Attempt attempt{review_move(analyst, game, cell, budget)};
  if (attempt.before.score - attempt.after.score >= harmless_fall) attempt.reject();
  return attempt;
}

std::string fault_text(const Attempt& attempt) {
  if (attempt.fault == Attempt::Fault::loses) return "it loses";
  if (attempt.fault == Attempt::Fault::only_draws) return "it only draws";
  if (attempt.fault == Attempt::Fault::no_win_found) return "no win is found after it";
  return fmt::format("it goes from {} to {}", outlook_text(attempt.before),
                     outlook_text(attempt.after));
}

std::string attempt_text(const Attempt& attempt, Aim aim, const Ruleset& rules) {
  if (!attempt.right) {
    const std::string punishment = punishment_text(attempt, rules);
    return fmt::format("Not {}: {}. {}{}Try again.", move_text(attempt.cell, rules),
                       fault_text(attempt), punishment, punishment.empty() ? "" : " ");
  }
  std::string praise = praise_text(attempt, rules);
  if (aim == Aim::mend) return fmt::format("{} That is {}.", praise, outlook_text(attempt.after));
  if (!attempt.reply) return praise;
  return fmt::format("{} {} answers {}. You win within {}.", praise,
                     mark_of(other(attempt.mover())), move_text(*attempt.reply, rules),
                     moves_text(attempt.after.moves()));
}

}  // namespace

void Attempt::reject(Fault unproved) {
  right = false;
  fault = !after.proven()              ? unproved
          : after.value == Value::loss ? Fault::loses
                                       : Fault::only_draws;
}

std::string praise_text(const Attempt& attempt, const Ruleset& rules) {
  const std::string move = move_text(attempt.cell, rules);
  return attempt.motive ? fmt::format("Right: {}, which {}.", move, motive_text(*attempt.motive))
                        : fmt::format("Right: {}.", move);
}

Attempt judge_attempt(Analyst& analyst, const Game& game, Cell cell, Aim aim,
                      search::Budget& budget) {
  Attempt attempt = (aim == Aim::win ? try_to_win : try_to_mend)(analyst, game, cell, budget);
  attempt.solved = attempt.right && !attempt.reply;
  const Motive motive = motive_of(game, cell);
  if (attempt.right && motive < Motive::centre) attempt.motive = motive;
  attempt.text = attempt_text(attempt, aim, game.rules());
  return attempt;
}

}  // namespace inarow
