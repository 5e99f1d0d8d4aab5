#include "bot/analysis/analyst.hpp"

#include <algorithm>
#include <utility>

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
/// For each move of a line, whose proof is mostly in the tables already. A search that falls short
/// is repeated with more: a little more for a faster way, and far more where it has found none.
constexpr std::uint64_t nodes_for_a_step = 2000;
constexpr std::uint64_t nodes_for_a_faster_step = 32'000;
constexpr std::uint64_t nodes_for_a_hard_step = 2'000'000;
/// The solver's nodes are this much cheaper than the engine's.
constexpr std::uint64_t solver_node_ratio = 30;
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

bool ends_in_a_win(Game game, std::span<const Cell> line) {
  return !line.empty() &&
         std::ranges::all_of(line, [&game](Cell cell) { return game.play(cell).has_value(); }) &&
         !game.winning_cells().empty();
}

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
    if (const Advice solved = solve(game, part, goal); solved.outlook.proven()) return solved;
  }
  return estimate(game, budget);
}

Advice Analyst::solve(const Game& game, Budget& budget, Goal goal) {
  Budget part = solver_budget(game, budget, 1);
  const auto [proof, best] = solver_.solve(game, part, goal);
  return {*best, Outlook::of(proof)};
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
  Game position = search::after(game, advice.move);
  if (advice.outlook.proven()) {
    const auto rest = play_out(position, advice.outlook.for_next_mover(), std::nullopt, budget);
    line.moves.insert(line.moves.end(), rest.begin(), rest.end());
    return line;
  }
  while (!position.over() && line.moves.size() < longest_estimated_line) {
    Budget step = budget.at_most(nodes_for_a_step * solver_node_ratio);
    const auto move = likely_move(position, step);
    if (!move) break;
    line.moves.push_back(*move);
    position.play(*move).value();
  }
  return line;
}

std::vector<Cell> Analyst::play_out(Game game, Outlook due, std::optional<Cell> known,
                                    Budget& budget) {
  std::vector<Cell> line;
  while (!game.over()) {
    const auto next = keep(game, due, std::exchange(known, std::nullopt), budget);
    if (!next) break;
    line.push_back(next->move);
    game.play(next->move).value();
    due = next->outlook.for_next_mover();
  }
  return line;
}

/// The proof behind `due` is not kept as a whole, so each of its steps must be found again.
std::optional<Advice> Analyst::keep(const Game& game, const Outlook& due, std::optional<Cell> known,
                                    Budget& budget) {
  const std::uint64_t ratio = solvable(game) ? solver_node_ratio : 1;
  std::optional<Advice> passable;
  if (known) passable = {*known, due};
  for (std::uint64_t nodes = nodes_for_a_step;; nodes *= 4) {
    Budget step = budget.at_most(nodes * ratio);
    const Advice next =
        game.rules().gravity() ? solve(game, step, Goal::plies) : advise(game, step, Goal::plies);
    const bool holds = next.outlook.value == due.value;
    if (holds && next.outlook.plies <= due.plies && (next.outlook.exact || !due.exact)) return next;
    if (budget.exhausted()) return known ? passable : std::nullopt;
    if (due.value == Value::loss && !solvable(game))
      return Advice{holds ? next.move : stubborn_defence(game, next.move, budget), due};
    if (holds && !known) passable = next;
    if (nodes >= (passable ? nodes_for_a_faster_step : nodes_for_a_hard_step)) return passable;
  }
}

/// A search that is cut short may choose a far cell only because it has not yet refuted it, so its
/// choice must hold out longer than the likeliest moves.
Cell Analyst::stubborn_defence(const Game& game, Cell searched, Budget& budget) {
  constexpr std::size_t likeliest = 3;
  std::vector<Cell> moves = search::gomoku::Appraiser(game.rules(), 0).by_appeal(game);
  moves.resize(std::min(moves.size(), likeliest));
  if (std::ranges::count(moves, searched) == 0) moves.push_back(searched);
  std::vector<Advice> tried;
  for (const Cell move : moves) {
    Budget step = budget.at_most(nodes_for_a_step);
    tried.push_back({move, estimate(search::after(game, move), step).outlook.for_last_mover()});
  }
  return std::ranges::min(tried, &Outlook::beats, &Advice::outlook).move;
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
