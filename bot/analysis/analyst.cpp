#include "bot/analysis/analyst.hpp"

#include <algorithm>

#include "bot/search/board/tactics.hpp"
#include "bot/search/gomoku/player.hpp"
#include "bot/search/levels/levels.hpp"

namespace inarow {
namespace {

using search::Budget;
using search::Goal;

constexpr double solver_share = 0.6;
/// Of an estimate's time. Where the threats soon run out, it takes far less.
constexpr double attack_share = 0.3;
/// Enough to tell two moves apart where that is easy, without waiting where it is not.
constexpr std::uint64_t nodes_for_a_rival = 200'000;
/// For each move of a line, whose proof is mostly in the tables already.
constexpr std::uint64_t nodes_for_a_step = 60'000;
constexpr std::size_t longest_proved_line = 64;
/// Further on, a search has hardly looked.
constexpr std::size_t longest_estimated_line = 8;

/// A handful of cells takes about a millisecond, so not even a busy machine may leave them
/// unproved.
Budget solver_budget(const Game& game, Budget& budget, double share) {
  return search::free_cells(game) <= Ruleset().cells() ? Budget({}) : budget.share(share);
}

Advice look_ahead(const Game& game, int most_plies, Budget& budget) {
  search::Random random(0);
  const auto [move, score] = search::look_ahead(game, most_plies, budget, random);
  return {move, Outlook::estimated(score)};
}

}  // namespace

Analyst::Analyst(const AnalystOptions& options)
    : assessor_bytes_(options.memory_bytes / 4),
      threads_(options.threads),
      solver_({.memory_bytes = options.memory_bytes / 2,
               .threads = options.threads,
               .use_book = true}) {}

Analyst::~Analyst() = default;

bool Analyst::solvable(const Game& game) {
  return game.rules().gravity() || game.rules().k() <= 4 || search::free_cells(game) <= 36;
}

Advice Analyst::advise(const Game& game, Budget& budget, Goal goal) {
  if (solvable(game)) {
    Budget part = solver_budget(game, budget, solver_share);
    const auto [proof, best] = solver_.solve(game, part, goal);
    if (proof.value() != Value::unknown) return {*best, Outlook::of(proof)};
  }
  return estimate(game, budget);
}

std::vector<Advice> Analyst::prove_moves(const Game& game, Budget& budget, Goal goal) {
  // Even with no nodes, the solver tells which moves win or lose at once.
  Budget part = solvable(game) ? solver_budget(game, budget, 1) : budget.at_most(0);
  std::vector<Advice> proved;
  // Where some moves are too hard, the others would never be pursued to their fastest win.
  Budget for_best = part.share(0.3);
  const auto [whole, best] = solver_.solve(game, for_best, goal);
  for (auto [cell, proof] : solver_.solve_moves(game, part, goal)) {
    if (cell == best) proof.at_least(whole.lower());
    proof.at_most(whole.upper());
    if (proof.value() != Value::unknown) proved.push_back({cell, Outlook::of(proof)});
  }
  return proved;
}

std::vector<Advice> Analyst::estimate_moves(const Game& game, Budget& budget, int count,
                                            std::vector<Cell> left_out) {
  std::vector<Cell> rest = game.legal_moves();
  std::erase_if(rest, [&](Cell cell) { return std::ranges::count(left_out, cell) > 0; });
  const auto most = static_cast<int>(rest.size());
  std::vector<Advice> found;
  for (int left = game.rules().gravity() ? most : std::min(count, most); left > 0; --left) {
    Budget part = budget.share(1.0 / left);
    if (game.rules().gravity()) {
      const Cell cell = rest[most - left];
      found.push_back({cell, estimate(search::after(game, cell), part).outlook.for_last_mover()});
    } else {
      left_out.push_back(found.emplace_back(estimate(game, part, left_out)).move);
    }
  }
  return found;
}

std::vector<Cell> Analyst::as_good(const Game& game, const Advice& advice, Budget& budget) {
  std::vector<Cell> moves = game.legal_moves();
  if (advice.outlook.value == Value::loss) return moves;
  if (!solvable(game)) return {advice.move};
  const search::Score target = advice.outlook.value == Value::win ? 1 : 0;
  Budget rest = solver_budget(game, budget, 1);
  std::erase_if(moves, [&](Cell move) {
    Budget brief = rest.at_most(nodes_for_a_rival);
    return move != advice.move && !solver_.reaches(game, move, target, brief).value_or(false);
  });
  return moves;
}

ValuedLine Analyst::follow(const Game& game, const Advice& advice, Budget& budget) {
  ValuedLine line{{advice.move}, advice.outlook};
  const std::size_t longest = line.outlook.proven() ? longest_proved_line : longest_estimated_line;
  Outlook last = advice.outlook;
  for (Game position = search::after(game, advice.move);
       !position.over() && line.moves.size() < longest;) {
    Budget step = budget.at_most(nodes_for_a_step);
    std::optional<Cell> move;
    if (line.outlook.proven()) {
      const Advice next = advise(position, step, Goal::plies);
      if (next.outlook.value == last.for_opponent().value && next.outlook.plies < last.plies &&
          (next.outlook.exact || !line.outlook.exact)) {
        move = next.move;
      }
      last = next.outlook;
    } else {
      move = likely_move(position, step);
    }
    if (!move) break;
    line.moves.push_back(*move);
    position.play(*move).value();
  }
  return line;
}

ValuedLine Analyst::best_line(const Game& game, Budget& budget) {
  Budget part = budget.share(0.7);
  return follow(game, advise(game, part, Goal::plies), budget);
}

Advice Analyst::estimate(const Game& game, Budget& budget, std::span<const Cell> left_out) {
  if (game.rules().gravity()) return look_ahead(game, game.rules().cells(), budget);
  search::gomoku::Attack attack;
  if (left_out.empty()) {
    attack =
        search::gomoku::Attacker(game, assessor_bytes_).search(budget.share(attack_share).left());
    budget.spend(attack.nodes);
  }
  const auto found = assessor_for(game.rules()).assess(game, budget.left(), left_out);
  budget.spend(found.nodes);
  if (attack.win && (!found.proof || attack.win->plies < found.proof->plies)) {
    return {attack.win->move, Outlook::proved(Value::win, attack.win->plies)};
  }
  if (!found.proof) return {found.best, Outlook::estimated(found.expected_score)};
  return {found.best,
          Outlook::proved(found.proof->wins ? Value::win : Value::loss, found.proof->plies)};
}

std::optional<Cell> Analyst::likely_move(const Game& game, Budget& budget) {
  constexpr int plies = 4;
  if (!game.rules().gravity()) {
    const auto forced = search::obvious_move(game);
    return forced ? forced : assessor_for(game.rules()).remembered_move(game);
  }
  if (budget.exhausted()) return std::nullopt;
  return look_ahead(game, plies, budget).move;
}

search::gomoku::Assessor& Analyst::assessor_for(const Ruleset& rules) {
  if (!assessor_ || assessor_->rules() != rules) {
    assessor_.reset();  // Two tables at once could pass the memory limit.
    assessor_ = std::make_unique<search::gomoku::Assessor>(rules, assessor_bytes_, threads_);
  }
  return *assessor_;
}

}  // namespace inarow
