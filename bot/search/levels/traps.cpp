#include <algorithm>
#include <map>
#include <utility>

#include "bot/search/board/line_board.hpp"
#include "bot/search/levels/levels.hpp"

namespace inarow::search {
namespace {

/// Counting the errors open to the opponent's next move may take the whole budget; looking further
/// is a luxury. This is enough to see tic-tac-toe to its end.
constexpr std::uint64_t nodes_for_later_errors = 60'000;
/// About what setting up a question costs.
constexpr std::uint64_t nodes_per_question = 10;

/// Expectimax over the drawn positions. Every function returns nothing once the budget has run out.
class TrapSearch {
 public:
  TrapSearch(const Game& game, Solver& solver)
      : game_(game), map_(game.rules()), board_(map_, game), solver_(solver) {}

  static constexpr double loses = -1;

  /// The chance that the opponent errs within `turns` moves after ours, or `loses`.
  std::optional<double> after_our(Cell move, int turns, Budget& budget) {
    return judge(move, turns, budget, loses, [&]() -> std::optional<double> {
      const std::vector<Cell> replies = game_.legal_moves();
      double sum = 0;
      for (const Cell reply : replies) {
        const auto chance = after_their(reply, turns, budget);
        if (!chance) return std::nullopt;
        sum += *chance / static_cast<double>(replies.size());
      }
      return sum;
    });
  }

 private:
  std::optional<double> after_their(Cell reply, int turns, Budget& budget) {
    return judge(reply, turns, budget, 1, [&]() -> std::optional<double> {
      double best = 0;
      if (turns == 1) return best;
      for (const Cell move : game_.legal_moves()) {
        const auto chance = after_our(move, turns - 1, budget);
        if (!chance) return std::nullopt;
        best = std::max(best, *chance);
      }
      return best;
    });
  }

  /// `if_error` if the move gives up the draw, else what `go_on` makes of the position after it.
  template <class GoOn>
  std::optional<double> judge(Cell move, int turns, Budget& budget, double if_error, GoOn go_on) {
    const Square square = map_.square_of(move);
    const std::pair key{board_.key_after(square), std::min(turns, (board_.free_cells() + 1) / 2)};
    if (const auto known = chances_.find(key); known != chances_.end()) return known->second;
    budget.spend(nodes_per_question);
    const auto holds = solver_.reaches(game_, move, 0, budget);
    if (!holds || budget.exhausted()) return std::nullopt;

    std::optional<double> chance = if_error;
    if (*holds) {
      game_.play(move).value();
      board_.play(square);
      chance = go_on();
      board_.undo(square);
      game_.undo();
    }
    if (chance) chances_.emplace(key, *chance);
    return chance;
  }

  Game game_;
  LineMap map_;
  LineBoard board_;
  Solver& solver_;
  std::map<std::pair<std::uint64_t, int>, double> chances_;
};

}  // namespace

std::optional<Cell> best_trap(const Game& game, Solver& solver, Budget& budget, Random& random) {
  TrapSearch search(game, solver);
  const std::vector<Cell> moves = random.shuffled(game.legal_moves());
  // Returns the best of the moves that it had time for, and whether that was all of them.
  const auto compare = [&](int turns, Budget& allowance) {
    constexpr double rounding = 1e-9;
    std::optional<Cell> best;
    double best_chance = TrapSearch::loses;
    for (const Cell move : moves) {
      const auto chance = search.after_our(move, turns, allowance);
      if (!chance) return std::pair(best, false);
      if (*chance > best_chance + rounding) std::tie(best, best_chance) = std::pair(move, *chance);
    }
    return std::pair(best, true);
  };

  std::optional<Cell> choice = compare(1, budget).first;
  Budget extra = budget.at_most(nodes_for_later_errors);
  for (int turns = 2; turns <= free_cells(game) / 2; ++turns) {
    const auto [move, finished] = compare(turns, extra);
    if (!finished) break;
    choice = move;
  }
  return choice;
}

}  // namespace inarow::search
