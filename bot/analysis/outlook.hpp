#pragma once

#include <optional>
#include <string>

#include "bot/search/solver/score.hpp"

namespace inarow {

using search::Value;

/// How a game stands for one side.
struct Outlook {
  /// Anything but `unknown` is proved.
  Value value = Value::unknown;
  /// If it is proved: the game need last no more moves than this.
  int plies = 0;
  /// Nor can the winner end it sooner.
  bool exact = false;
  /// From 0 for a loss to 1 for a win. Only a proof is at either end.
  double score = 0.5;

  bool proven() const { return value != Value::unknown; }
  /// For a win or a loss: the winner needs at most this many moves of their own.
  int moves() const { return (plies + 1) / 2; }

  Outlook for_opponent() const;
  /// For the player who has just moved, and counting that move.
  Outlook for_last_mover() const;
  /// The reverse: for the opponent, once a move has kept this.
  Outlook for_next_mover() const;
  /// Whether a player would rather have this: a faster win, a higher score or a slower loss.
  bool beats(const Outlook& rival) const;

  static Outlook of(const search::Proof& proof);
  static Outlook proved(Value value, int plies);
  static Outlook estimated(double score);
};

/// `win 3`, `draw` or `loss 2`, with the winner's moves; for an estimate, `62%`.
std::string value_text(const Outlook& outlook);

/// "a proved draw", "an estimated 62%"
std::string outlook_text(const Outlook& outlook);

/// "1 move", "3 moves"
std::string moves_text(int moves);

}  // namespace inarow
