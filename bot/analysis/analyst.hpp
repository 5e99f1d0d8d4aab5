#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "bot/analysis/outlook.hpp"
#include "bot/search/solver/solver.hpp"

namespace inarow {

namespace search::gomoku {
class Assessor;
}

struct Advice {
  Cell move;
  /// For the side to move.
  Outlook outlook;
};

struct ValuedLine {
  /// A move, and how play may go on. In a proved line every move keeps the value.
  std::vector<Cell> moves;
  /// For the side that makes the first.
  Outlook outlook;
};

/// Whether the moves can be played in `game`, and the last of them wins it.
bool ends_in_a_win(Game game, std::span<const Cell> line);

struct AnalystOptions {
  /// For all its tables together.
  std::size_t memory_bytes = std::size_t{128} << 20U;
  int threads = 1;
};

/// Asks the solver, and where the board is too large for that, the engine that estimates. What they
/// find is kept for later questions. Each takes a game that is not over, and
/// that has left its opening or has none: see `stones_of`.
class Analyst {
 public:
  explicit Analyst(const AnalystOptions& options = {});
  ~Analyst();

  /// Long lines on an open board are beyond the solver, until few cells are left.
  static bool solvable(const Game& game);

  Advice advise(const Game& game, search::Budget& budget, search::Goal goal);

  /// By the solver alone, so the outlook says nothing unless it is proved.
  Advice solve(const Game& game, search::Budget& budget, search::Goal goal);

  /// The moves that the solver proves within the budget.
  std::vector<Advice> prove_moves(const Game& game, search::Budget& budget, search::Goal goal);

  /// The best `count` moves by estimate but for those `left_out`, which must have all that win at
  /// once. The engine may prove some on the way. With gravity it gives all the others.
  std::vector<Advice> estimate_moves(const Game& game, search::Budget& budget, int count,
                                     std::vector<Cell> left_out);

  /// The moves that are proved to do as well as `advice`, which must be proved: its own at least.
  std::vector<Cell> as_good(const Game& game, const Advice& advice, search::Budget& budget);

  /// How play goes on after that move, as far as the budget shows.
  ValuedLine follow(const Game& game, const Advice& advice, search::Budget& budget);

  /// The rest of a game that is proved to stand as `due` says, against a stubborn defence: to its
  /// end, unless the budget runs out. `known` is a first move that is proved to keep that value.
  std::vector<Cell> play_out(Game game, Outlook due, std::optional<Cell> known,
                             search::Budget& budget);

 private:
  std::optional<Advice> keep(const Game& game, const Outlook& due, std::optional<Cell> known,
                             search::Budget& budget);
  Cell stubborn_defence(const Game& game, Cell searched, search::Budget& budget);
  Advice estimate(const Game& game, search::Budget& budget, std::span<const Cell> left_out = {});
  std::optional<Cell> likely_move(const Game& game, search::Budget& budget);
  search::gomoku::Assessor& assessor_for(const Ruleset& rules);

  std::size_t assessor_bytes_;
  int threads_;
  search::Solver solver_;
  std::unique_ptr<search::gomoku::Assessor> assessor_;
};

}  // namespace inarow
