#pragma once

#include <functional>
#include <optional>

#include "bot/search/board/line_map.hpp"
#include "bot/search/solver/budget.hpp"
#include "bot/search/solver/prover.hpp"

namespace inarow::search {

/// Answers yes-or-no questions about positions of one ruleset. It owns the table, picks the fastest
/// kind of position that can hold the ruleset, and runs the threads.
class Oracle {
 public:
  Oracle(const Ruleset& rules, std::size_t memory_bytes, int threads);

  /// Can the side to move reach `target`? Nothing, if the budget ran out; asking again then carries
  /// on from what the table kept. `game` must not be over, nor won by the next move. `on_poll` is
  /// called often, on this thread.
  std::optional<Decision> ask(const Game& game, Score target, Budget& budget,
                              const std::function<void()>& on_poll);

  const LineMap& map() const { return map_; }

 private:
  std::uint64_t make_room(const Budget& budget);

  template <class Position>
  std::optional<Decision> run(const Position& position, Score target, Budget& budget,
                              const std::function<void()>& on_poll);

  LineMap map_;
  BoundsTable table_;
  int threads_;
  std::uint64_t nodes_ = 0;
};

}  // namespace inarow::search
