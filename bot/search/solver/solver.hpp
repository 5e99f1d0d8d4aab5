#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "bot/search/solver/budget.hpp"
#include "bot/search/solver/score.hpp"

namespace inarow::search {

class Oracle;

struct Solution {
  Proof proof;
  /// A move that reaches `proof.lower()`, so a best move when the proof is exact. None once the
  /// game is over.
  std::optional<Cell> best;
};

struct MoveProof {
  Cell cell;
  /// For the player who makes the move; its plies include the move.
  Proof proof;
};

/// How much to prove.
enum class Goal : std::uint8_t {
  /// Win, draw or loss.
  value,
  /// Also how soon.
  plies,
};

struct SolverOptions {
  /// The most that the table may take; 1 MiB at least. It grows to this only as it fills.
  std::size_t memory_bytes = std::size_t{64} << 20U;
  int threads = 1;
  /// Called very often during a search, on the caller's thread, with what is proved so far.
  std::function<void(const Proof&)> on_progress;
  /// Whether to look Connect Four's early positions up instead of searching them.
  bool use_book = false;
};

/// Proves the values of positions, under any rules. It never guesses: when the budget runs out, the
/// proof is just less tight. What it learns is kept for the next call under the same rules, so it
/// pays to go through a game from the end. One call at a time.
///
///     Solver solver;
///     Budget budget({.time = 2s, .cancelled = &stop});
///     if (solver.solve(game, budget).proof.value() == Value::win) ...
/// A game that is still in its opening is solved as its stones stand, without the opening rule.
class Solver {
 public:
  explicit Solver(SolverOptions options = {});
  ~Solver();

  Solution solve(const Game& game, Budget& budget, Goal goal = Goal::plies);

  /// Proves the value, and then the plies if `nodes` more are enough: they can take far longer.
  Solution solve_value_first(const Game& game, Budget& budget, std::uint64_t nodes);

  /// Each legal move, in the order of `Game::legal_moves`. The budget goes to the easy moves first,
  /// and to every move's value before any move's plies.
  std::vector<MoveProof> solve_moves(const Game& game, Budget& budget, Goal goal = Goal::plies);

  /// Whether the legal `move` scores at least `target`, if the budget is enough to tell.
  std::optional<bool> reaches(const Game& game, Cell move, Score target, Budget& budget);

 private:
  Solution reply_in(const Game& game) const;
  void consult_book(const Game& game, Solution& solution) const;
  void tighten(const Game& game, Solution& solution, Budget& budget, Goal goal);
  bool ask(const Game& game, Solution& solution, Score target, Budget& budget);

  SolverOptions options_;
  std::unique_ptr<Oracle> oracle_;
};

}  // namespace inarow::search
