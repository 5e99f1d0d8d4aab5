#pragma once

#include <cstdint>
#include <vector>

#include "bot/search/board/line_board.hpp"
#include "bot/search/solver/blockade.hpp"
#include "bot/search/solver/prover.hpp"

namespace inarow::search {

/// A `Searchable` position of any ruleset.
///
/// Any target makes one side the attacker, who must win within some number of moves, and the other
/// the defender, who need only prevent that. Lines that cannot be completed in time are ignored,
/// and that prunes most moves on a large board.
class LinePosition {
 public:
  struct Move : Candidate {
    Square square;
  };
  using Moves = std::vector<Move>;
  static constexpr std::uint64_t nodes_per_poll = 16;

  LinePosition(const LineMap& map, const Game& game);

  Score expand(Score target, Moves& moves, const BoundsTable& table);

  Square play(const Move& move) {
    board_.play(move.square);
    return move.square;
  }
  void undo(Square square) { board_.undo(square); }

  Cell cell_of(const Move& move) const { return board_.map().cell_of(move.square); }
  int free_cells() const { return board_.free_cells(); }

 private:
  /// Who must win, and how many moves each side has until the attacker's time is up.
  struct Race {
    Side attacker;
    BySide<int> moves;
  };

  /// What the lines that still matter say of a free square.
  struct Prospect {
    int lines = 0;
    int first_line = 0;
    int last_line = 0;
    int weight = 0;
    /// The attacker's lines that a mark here would leave one short.
    int threats = 0;
  };

  Race race_for(Score target) const;
  bool matters(const Race& race, Side side, int line) const {
    return board_.need(side, line) <= race.moves[side];
  }
  bool is_hopeless(const Race& race);
  void survey(const Race& race);
  void list_moves(const Race& race, Moves& moves);
  bool is_dominated(Square square) const;
  bool is_idle(const Race& race, Square square) const;
  Move move_to(Square square, Score floor) const;

  LineBoard board_;
  Blockade blockade_;
  // Scratch space, kept to spare each node an allocation.
  std::vector<int> lines_;
  std::vector<Prospect> prospects_;
};

}  // namespace inarow::search
