#pragma once

#include <bit>

#include "bot/search/solver/drop_bits.hpp"
#include "bot/search/solver/score.hpp"

namespace inarow::search::drop {

/// What the player who has just moved, the follower, can be sure of without any search, by always
/// answering on top of the leader's disc. This shares out the free cells in advance:
///
///     . . F . .      In a column with an even number of free cells, the follower gets every second
///     . . L . .      one (Victor Allis's "claimeven"). The columns with an odd number are paired
///     . . F . .      off: when the leader plays in one, the follower plays in another, and then
///     . . L . .      both are even. To be safe, all their lowest cells count as the leader's.
///
/// A follower's cell that wins is a trap: the leader never gets above it, and loses on running out
/// of other moves. With an odd number of cells left the columns do not pair off, unless one of them
/// ends early at a trap on the other rows.
struct FollowUp {
  /// All ones if the plan can be kept to and the leader's cells hold no line; else zero, and the
  /// other fields mean nothing.
  Bits holds;
  Bits traps;
  /// Not zero if the follower's cells hold a line.
  Bits completes_a_line;
};

/// `wins` are the follower's winning cells. `odd` is all ones if an odd number of cells are free.
constexpr FollowUp follow_up(const Layout& layout, Bits follower, Bits leader, Bits wins,
                             Bits odd) {
  const Bits free = layout.cells & ~(follower | leader);
  const Bits buried = free & ~landing_cells(layout, follower | leader);
  const Bits early_end = lowest_bit(wins & buried & ~layout.top_parity) & odd;
  const Bits followers = buried & (layout.top_parity ^ columns_of(early_end));
  const Bits traps = wins & followers;
  const Bits leaders = free & ~followers & ~above(traps);
  const Bits unpaired = odd & all_if(early_end == 0);
  return {all_if((four_starts(leader | leaders) | unpaired) == 0), traps,
          four_starts(follower | followers)};
}

/// The least that the follower scores with these traps. When one is sprung, the cells above every
/// trap are still free, and so are the other traps and the cells just beneath them.
constexpr Score trap_score(const Layout& layout, Bits traps) {
  const Bits out_of_reach = above(traps) & layout.cells;
  return 1 + std::popcount(out_of_reach) + 2 * (std::popcount(traps & ~out_of_reach) - 1);
}

}  // namespace inarow::search::drop
