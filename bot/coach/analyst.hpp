#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bot/coach/motive.hpp"
#include "bot/search/solver/solver.hpp"

namespace inarow {

using search::Value;

/// How a game stands for one side.
struct Outlook {
  /// Anything but `unknown` is proved.
  Value value = Value::unknown;
  /// For a win or a loss: the winner needs at most this many moves of their own.
  int moves = 0;
  /// From 0 for a loss to 1 for a win. A guess unless the value is proved, and not always made.
  std::optional<double> score;

  bool proven() const { return value != Value::unknown; }
  Outlook for_opponent() const;

  static Outlook of(const search::Proof& proof);
  static Outlook proved(Value value, int plies);
};

struct Advice {
  Cell move;
  /// For the side to move.
  Outlook outlook;
};

struct Hint : Advice {
  Motive motive = Motive::other;
};

struct CellValue {
  Cell cell;
  /// For the side that plays it.
  Outlook outlook;
};

/// Asks the solver, and where the board is too large for that, the engine that estimates. What it
/// proves is kept for later questions. Each takes a game that is not over.
class Analyst {
 public:
  Advice advise(const Game& game, search::Budget& budget, search::Goal goal);

  /// Of the best moves, the one that is easiest to explain.
  Hint hint(const Game& game, search::Budget& budget);

  /// The moves whose value can be proved within the budget.
  std::vector<CellValue> values(const Game& game, search::Budget& budget);

  /// The moves that are proved to do as well as `advice`, which must be proved: its own at least.
  std::vector<Cell> as_good(const Game& game, const Advice& advice, search::Budget& budget);

 private:
  search::Solver solver_;
};

/// "Play b2: it takes the centre. Best play draws."
std::string hint_text(const Hint& hint, const Ruleset& rules);

/// `win 3`, `draw` or `loss 2`, with the winner's moves.
std::string value_text(const Outlook& outlook);

}  // namespace inarow
