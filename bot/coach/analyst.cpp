#include "bot/coach/analyst.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "bot/coach/past_game.hpp"
#include "bot/search/lines/player.hpp"
#include "bot/search/tactics.hpp"

namespace inarow {
namespace {

using search::Budget;

/// Each estimate makes a table of its own, and clearing a large one would take much of its time.
constexpr std::size_t estimate_memory_bytes = std::size_t{4} << 20U;
constexpr double solver_share = 0.6;
/// Enough to tell two moves apart where that is easy, without waiting where it is not.
constexpr std::uint64_t nodes_for_a_rival = 200'000;

/// Long lines on an open board are beyond the solver, until few cells are left.
bool solvable(const Game& game) {
  return game.rules().gravity() || game.rules().k() <= 4 || search::free_cells(game) <= 36;
}

/// A handful of cells takes about a millisecond, so not even a busy machine may leave them
/// unproved.
Budget solver_budget(const Game& game, Budget& budget, double share) {
  return search::free_cells(game) <= Ruleset().cells() ? Budget({}) : budget.share(share);
}

Advice estimate(const Game& game, Budget& budget) {
  if (game.rules().gravity()) {
    return {
        search::make_player({.memory_bytes = estimate_memory_bytes})->choose(game, budget.left())};
  }
  const auto found = search::lines::assess(game, budget.left(), estimate_memory_bytes);
  if (!found.proof) return {found.best, {.score = found.expected_score}};
  return {found.best,
          Outlook::proved(found.proof->wins ? Value::win : Value::loss, found.proof->plies)};
}

std::string moves_text(int moves) { return fmt::format("{} move{}", moves, moves == 1 ? "" : "s"); }

}  // namespace

Outlook Outlook::proved(Value value, int plies) {
  if (value == Value::draw) return {value, 0, 0.5};
  return {value, (plies + 1) / 2, value == Value::win ? 1.0 : 0.0};
}

Outlook Outlook::of(const search::Proof& proof) {
  return proof.value() == Value::unknown ? Outlook{} : proved(proof.value(), proof.most_plies());
}

Outlook Outlook::for_opponent() const {
  Outlook opposite = *this;
  if (value == Value::win) opposite.value = Value::loss;
  if (value == Value::loss) opposite.value = Value::win;
  if (score) opposite.score = 1 - *score;
  return opposite;
}

Advice Analyst::advise(const Game& game, Budget& budget, search::Goal goal) {
  if (solvable(game)) {
    Budget part = solver_budget(game, budget, solver_share);
    const auto [proof, best] = solver_.solve(game, part, goal);
    if (proof.value() != Value::unknown) return {*best, Outlook::of(proof)};
  }
  return estimate(game, budget);
}

Hint Analyst::hint(const Game& game, Budget& budget) {
  if (game.in_opening()) {
    const Act act =
        search::make_player({.memory_bytes = estimate_memory_bytes})->act(game, budget.left());
    const Cell* const cell = std::get_if<Cell>(&act);
    if (cell == nullptr) return {{}, Motive::take_x};
    return {{*cell}, game.choices().empty() ? Motive::even_opening : Motive::take_o};
  }
  Advice advice = advise(game, budget, search::Goal::plies);
  // In a won or lost game the move is the fastest or the most stubborn. Draws are all alike.
  if (advice.outlook.value == Value::draw) {
    advice.move = std::ranges::min(as_good(game, advice, budget), {},
                                   [&](Cell move) { return motive_of(game, move); });
  }
  // A lost game is lost whatever is played, but to leave a line open looks like not having seen it.
  if (advice.outlook.value == Value::loss) {
    advice.move = search::obvious_move(game).value_or(advice.move);
  }
  return {advice, motive_of(game, advice.move)};
}

std::vector<CellValue> Analyst::values(const Game& game, Budget& budget) {
  std::vector<CellValue> proved;
  // Only the estimating engine finds a long forced win on a large board.
  Budget part = budget.share(0.5);
  const Advice advice = solvable(game) ? Advice{} : estimate(game, part);
  Budget rest = solver_budget(game, budget, 1);
  for (const auto& [cell, proof] : solver_.solve_moves(game, rest)) {
    if (proof.value() != Value::unknown) {
      proved.push_back({cell, Outlook::of(proof)});
    } else if (advice.outlook.value == Value::loss ||
               (advice.outlook.proven() && cell == advice.move)) {
      proved.push_back({cell, advice.outlook});
    }
  }
  return proved;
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

std::string hint_text(const Hint& hint, const Ruleset& rules) {
  if (hint.motive == Motive::take_x) return fmt::format("Swap: it {}.", motive_text(hint.motive));
  std::string text =
      fmt::format("Play {}: it {}.", move_text(hint.move, rules), motive_text(hint.motive));
  if (hint.motive == Motive::win || hint.motive == Motive::even_opening ||
      hint.motive == Motive::take_o)
    return text;
  const Outlook& outlook = hint.outlook;
  switch (outlook.value) {
    case Value::win: return text + " You win within " + moves_text(outlook.moves) + ".";
    case Value::draw: return text + " Best play draws.";
    case Value::loss:
      return text + " Best play beats you within " + moves_text(outlook.moves) + ".";
    case Value::unknown: break;
  }
  return text + " This is an estimate, not a proof.";
}

std::string value_text(const Outlook& outlook) {
  if (outlook.value == Value::draw) return "draw";
  return fmt::format("{} {}", to_string(outlook.value), outlook.moves);
}

}  // namespace inarow
