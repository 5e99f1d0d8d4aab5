#pragma once

#include <array>
#include <cstdint>
#include <utility>

#include "bot/search/solver/drop_bits.hpp"
#include "bot/search/solver/prover.hpp"

namespace inarow::search {

/// A `Searchable` position of Connect Four, on any board up to 8 wide and 7 high.
/// The side to move must not be able to win at once; no move that is listed leaves it so.
class DropPosition {
 public:
  struct Move : Candidate {
    drop::Bits cell;
    /// The free cells that would complete a line for the mover, after this move.
    drop::Bits wins;
  };

  /// At most one move a column, without touching the heap.
  class Moves {
   public:
    void push_back(const Move& move) { moves_[size_++] = move; }
    bool empty() const { return size_ == 0; }
    Move* data() { return moves_.data(); }
    Move* begin() { return data(); }
    Move* end() { return data() + size_; }

   private:
    std::array<Move, drop::columns> moves_;
    int size_ = 0;
  };

  /// "Own" is the side to move.
  struct State {
    drop::Bits own;
    drop::Bits taken;
    drop::Bits own_wins;
    drop::Bits opposing_wins;
    int free_cells;
  };

  static constexpr std::uint64_t nodes_per_poll = 256;

  static bool suits(const Ruleset& rules);

  explicit DropPosition(const Game& game);

  Score expand(Score target, Moves& moves, const BoundsTable& table) const {
    return expand_(layout_, state_, target, moves, table);
  }

  State play(const Move& move) {
    return std::exchange(state_,
                         {state_.own ^ state_.taken, state_.taken | move.cell,
                          state_.opposing_wins & ~move.cell, move.wins, state_.free_cells - 1});
  }
  void undo(const State& before) { state_ = before; }

  Cell cell_of(const Move& move) const;
  int free_cells() const { return state_.free_cells; }

 private:
  drop::Layout layout_;
  State state_{};
  /// Compiled with vector instructions, where the processor has them.
  Score (*expand_)(const drop::Layout&, const State&, Score, Moves&, const BoundsTable&);
};

}  // namespace inarow::search
