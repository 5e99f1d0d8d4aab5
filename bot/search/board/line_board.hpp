#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "bot/search/board/line_map.hpp"
#include "common/rules/game.hpp"

namespace inarow::search {

/// A position of any ruleset, seen as lines: how many more marks each side needs in each.
class LineBoard {
 public:
  /// Added to a line's need for each mark that spoils it, so a need below this is a live line.
  static constexpr int spoiled = 32;

  /// `map` must be of the game's ruleset, and outlive the board.
  LineBoard(const LineMap& map, const Game& game);

  void play(Square square);
  void undo(Square square);

  /// From now on the line is dead to that side.
  void overlook(Side side, int line) { needs_[side][line] += spoiled; }

  const LineMap& map() const { return *map_; }
  const Ruleset& rules() const { return map_->rules(); }
  Side to_move() const { return to_move_; }
  int free_cells() const { return free_cells_; }
  int need(Side side, int line) const { return needs_[side][line]; }
  bool is_free(Square square) const { return taken_[square] == 0; }

  /// Free, and with gravity the lowest such in its column.
  bool is_playable(Square square) const {
    const Square below = square + rules().width();
    return is_free(square) && (!rules().gravity() || below >= rules().cells() || !is_free(below));
  }

  /// Whether the side to move may play this playable square, and whether it may play any.
  bool is_allowed(Square square) {
    return !renju_ || to_move_ == Side::b || !renju_->foul_at(map_->cell_of(square));
  }
  std::optional<Square> any_legal();

  /// Whether the side's mark on this free square would complete a line.
  bool wins_at(Side side, Square square) const;

  /// With gravity: whether playing here lets the opponent win on the square above.
  bool lifts_opponent(Square square) const;

  /// The squares where a side could win if it were to move.
  struct Wins {
    int count = 0;  ///< 0, 1, or 2 for "several".
    /// One of them, and the line that it completes.
    Square square = 0;
    int line = 0;
  };
  Wins wins(Side side) const;

  /// For a mover whose opponent has a win: the legal squares that may stop it. Any other loses.
  struct Parries {
    std::array<Square, 2> squares{};
    int count = 0;

    const Square* begin() const { return squares.data(); }
    const Square* end() const { return begin() + count; }
  };
  Parries parries(const Wins& threats);

  template <class Visit>
  void for_each_free(int line, Visit visit) const {
    const auto [first, step, has_two_flanks] = map_->line(line);
    for (Square square = first, end = first + rules().k() * step; square != end; square += step) {
      if (is_free(square)) visit(square);
    }
  }

  /// A hash that is the same for positions that are mirror images or rotations of each other.
  std::uint64_t key() const;
  std::uint64_t key_after(Square square) const;

 private:
  void count_mark(Square square, int sign);

  const LineMap* map_;
  BySide<std::vector<std::int16_t>> needs_;
  std::vector<std::int16_t> taken_;
  /// Under Caro: how many ends of each line the opponent has shut.
  BySide<std::vector<std::int16_t>> shut_ends_;
  std::optional<RenjuBoard> renju_;
  LineMap::Hashes hashes_{};
  Side to_move_ = Side::a;
  int free_cells_;
};

}  // namespace inarow::search
