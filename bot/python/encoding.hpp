#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "common/rules/game.hpp"

namespace inarow::python {

/// The player who has that side now: 0 placed the first stone, and 1 is the other. Unlike a side,
/// it stays the same through a swap.
inline int player_of(Side side, const Game& game) { return side == game.opener() ? 0 : 1; }

/// 1 if that player has won, -1 if the other has, and else 0.
float reward_of(int player, const Game& game);

/// How a learner sees the games of one ruleset: acts as numbers, and positions as planes.
///
/// An action is a column with gravity, and else `row * width + col`. The choices of an opening rule
/// come after those.
class Encoding {
 public:
  explicit Encoding(const Ruleset& rules);

  int actions() const { return cell_actions_ + static_cast<int>(choices_.size()); }
  int planes() const { return choices_.empty() ? 2 : 4; }
  const Ruleset& rules() const { return rules_; }
  const std::vector<OpeningChoice>& choices() const { return choices_; }

  /// A number that is no action gives a cell off the board.
  Act act_of(std::int64_t action, const Game& game) const;
  int action_of(const Act& act) const;
  int index_of(Cell cell) const { return cell.row * rules_.width() + cell.col; }

  /// Sets each legal action to 1, and the others to 0.
  void mask(const Game& game, std::span<std::uint8_t> legal) const;

  /// Writes the player's stones, and the other's. Under an opening rule it adds the offers, and
  /// ones if the player has X.
  void observe(const Game& game, int player, std::int8_t* planes) const;

 private:
  Ruleset rules_;
  int cell_actions_;
  std::vector<OpeningChoice> choices_;
};

}  // namespace inarow::python
