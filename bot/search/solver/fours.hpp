#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>

#include "bot/search/board/line_board.hpp"
#include "bot/search/solver/budget.hpp"

namespace inarow::search {

/// Proves wins in which every move threatens to win at once: "victory by continuous fours". The
/// defender has a reply or two, and all are tried, so this sees dozens of plies ahead on a board
/// where a full search sees five.
///
/// It tries every four, so it finds any such win, and the one with the fewest fours. That is what
/// `gomoku::ThreatSearch` gives up to be cheap enough for each node of the engine: it skips fours
/// that lead nowhere or lie off the last one's lines, and takes the first win that it meets.
class FourSearch {
 public:
  /// `game` must have no gravity, and not be over.
  explicit FourSearch(const Game& game) : map_(game.rules()), board_(map_, game) {}
  FourSearch(const FourSearch&) = delete;
  FourSearch& operator=(const FourSearch&) = delete;

  /// The win with the fewest fours. Nothing if there is none, or if the budget runs out first; a
  /// later call then carries on.
  std::optional<ForcedWin> find(Budget& budget);

 private:
  std::optional<ForcedWin> attack(int fours, Budget& budget);
  /// The plies in which the mover loses, if it does.
  std::optional<int> defend(int fours, Budget& budget);
  std::vector<Square> four_squares();

  LineMap map_;
  LineBoard board_;
  /// By position, the most fours that are known not to be enough.
  std::unordered_map<std::uint64_t, int> too_few_;
  int fours_ = 0;
  /// How often a line has been left for want of fours, and not for being refuted.
  std::uint64_t cut_short_ = 0;
  bool done_ = false;
};

}  // namespace inarow::search
