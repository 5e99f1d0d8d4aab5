#include "bot/coach/attempt.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "bot/coach/review_text.hpp"
#include "bot/search/board/tactics.hpp"

namespace inarow {
namespace {

using search::Budget;
using search::Goal;

/// Well under what makes a mistake, so that the mistake itself does not pass on a second look.
constexpr double harmless_fall = 0.1;

/// Searches from empty tables, and counts nodes in place of time, so that one question always gets
/// one answer. The time only keeps a question from holding up others on a machine that is too slow.
class SecondLook {
 public:
  SecondLook(const Ruleset& rules, const search::Limits& usual)
      : solver_nodes_(rules.gravity() ? 200'000'000 / std::max(rules.cells(), 40) : 300'000),
        whole_({.time = usual.time ? std::optional(*usual.time * most_overrun) : std::nullopt,
                .cancelled = usual.cancelled}) {}

  Advice advise(const Game& game, Goal goal) {
    if (game.over()) return {{}, Outlook::of(search::Proof(game))};
    if (Analyst::solvable(game)) {
      Budget budget = whole_.at_most(solver_nodes_);
      if (const Advice solved = analyst_.solve(game, budget, goal); solved.outlook.proven())
        return solved;
    }
    Budget budget = whole_.at_most(nodes_for_an_estimate);
    return analyst_.advise(game, budget, goal);
  }

  std::vector<Cell> follow(const Game& game, const Advice& advice) {
    if (game.over()) return {};
    Budget budget = whole_.at_most(solver_nodes_ + nodes_for_a_line);
    return analyst_.follow(game, advice, budget).moves;
  }

 private:
  static constexpr std::uint64_t nodes_for_an_estimate = 100'000;
  static constexpr std::uint64_t nodes_for_a_line = 700'000;
  static constexpr int most_overrun = 6;

  std::uint64_t solver_nodes_;
  Budget whole_;
  Analyst analyst_{{.memory_bytes = std::size_t{32} << 20U}};
};

Attempt try_to_win(Analyst& analyst, const Game& game, Cell cell, Budget& budget) {
  const Game next = search::after(game, cell);
  Budget part = budget.share(0.7);
  const Advice answer = next.over() ? Advice{{}, Outlook::of(search::Proof(next))}
                                    : analyst.advise(next, part, Goal::plies);
  Attempt attempt{{.ply = next.plies(), .cell = cell, .after = answer.outlook.for_opponent()}};
  if (attempt.after.value != Value::win) {
    attempt.reject(Attempt::Fault::no_win_found);
    if (!next.over()) attempt.punishment = analyst.follow(next, answer, budget).moves;
  } else if (!next.over()) {
    attempt.reply = search::obvious_move(next).value_or(answer.move);
  }
  return attempt;
}

Attempt try_to_mend(const Game& game, Cell cell, std::optional<MoveReview> finding,
                    const Budget& budget) {
  if (finding && finding->cell == cell) {
    Attempt attempt{*finding};
    attempt.reject();
    return attempt;
  }
  SecondLook look(game.rules(), budget.left());
  if (!finding) {
    const auto [move, outlook] = look.advise(game, Goal::value);
    finding = {.before = outlook, .after = Outlook::proved(Value::loss, 0), .best = {move}};
  }
  const Outlook& before = finding->before;
  Attempt attempt{{.ply = game.plies() + 1, .cell = cell, .before = before, .after = before}};
  if (before.proven()) --attempt.after.plies;
  if (std::ranges::count(finding->best, cell) > 0) return attempt;
  const Game next = search::after(game, cell);
  const Advice answer = look.advise(next, Goal::plies);
  const Outlook after = answer.outlook.for_opponent();
  // No move makes more of a position than is proved of it, but only a loss is sure to stay.
  if (!before.proven() || after.score <= before.score) {
    attempt.after = after;
  } else if (before.value == Value::draw) {
    attempt.after = Outlook::estimated(before.score);
  }
  if (!after.beats(finding->after) ||
      attempt.fall() > std::min(harmless_fall, finding->fall() / 2)) {
    attempt.reject();
    attempt.punishment = look.follow(next, answer);
  }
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
                      search::Budget& budget, const std::optional<MoveReview>& finding) {
  Attempt attempt = aim == Aim::win ? try_to_win(analyst, game, cell, budget)
                                    : try_to_mend(game, cell, finding, budget);
  attempt.to_the_end =
      attempt.after.proven() && ends_in_a_win(search::after(game, cell), attempt.punishment);
  attempt.solved = attempt.right && !attempt.reply;
  const Motive motive = motive_of(game, cell);
  if (attempt.right && motive < Motive::centre) attempt.motive = motive;
  attempt.text = attempt_text(attempt, aim, game.rules());
  return attempt;
}

}  // namespace inarow
