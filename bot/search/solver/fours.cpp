#include "bot/search/solver/fours.hpp"

#include <algorithm>

namespace inarow::search {
namespace {

constexpr int never_enough = Ruleset::max_cells;
/// About 8 MiB.
constexpr std::size_t most_remembered = 200'000;

}  // namespace

std::optional<ForcedWin> FourSearch::find(Budget& budget) {
  for (; !done_; ++fours_) {
    const std::uint64_t cut_before = cut_short_;
    const auto win = attack(fours_, budget);
    if (!win && budget.exhausted()) break;
    done_ = win || cut_short_ == cut_before;
    if (win) return win;
  }
  return std::nullopt;
}

std::vector<Square> FourSearch::four_squares() {
  std::vector<Square> squares;
  for (int line = 0; line < map_.line_count(); ++line) {
    if (board_.need(board_.to_move(), line) != 2) continue;
    board_.for_each_free(line, [&](Square square) {
      if (std::ranges::count(squares, square) == 0 && board_.is_allowed(square)) {
        squares.push_back(square);
      }
    });
  }
  return squares;
}

std::optional<ForcedWin> FourSearch::attack(int fours, Budget& budget) {
  if (const auto wins = board_.wins(board_.to_move()); wins.count > 0) {
    return ForcedWin{map_.cell_of(wins.square), 1};
  }
  const auto known = too_few_.find(board_.key());
  const int too_few = known == too_few_.end() ? 0 : known->second;
  if (fours <= too_few) {
    if (too_few != never_enough) ++cut_short_;
    return std::nullopt;
  }
  const std::uint64_t cut_before = cut_short_;
  for (const Square square : four_squares()) {
    budget.spend(1);
    if (budget.exhausted()) return std::nullopt;
    board_.play(square);
    const auto plies = defend(fours - 1, budget);
    board_.undo(square);
    if (plies) return ForcedWin{map_.cell_of(square), *plies + 1};
  }
  if (budget.exhausted()) return std::nullopt;
  if (too_few_.size() == most_remembered) too_few_.clear();
  too_few_[board_.key()] = cut_short_ == cut_before ? never_enough : fours;
  return std::nullopt;
}

std::optional<int> FourSearch::defend(int fours, Budget& budget) {
  const Side defender = board_.to_move();
  const auto threats = board_.wins(other(defender));
  if (threats.count == 0 || board_.wins(defender).count > 0 || !board_.any_legal()) {
    return std::nullopt;
  }
  int longest = 2;
  for (const Square square : board_.parries(threats)) {
    board_.play(square);
    const auto win = attack(fours, budget);
    board_.undo(square);
    if (!win) return std::nullopt;
    longest = std::max(longest, win->plies + 1);
  }
  return longest;
}

}  // namespace inarow::search
