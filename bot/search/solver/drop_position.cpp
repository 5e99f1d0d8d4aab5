#include "bot/search/solver/drop_position.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>

#include "bot/search/solver/follow_up.hpp"

namespace inarow::search {
namespace {

using namespace drop;
using State = DropPosition::State;
using Moves = DropPosition::Moves;
using Lanes = std::array<Bits, columns>;

/// The position after a move in each column, a field at a time so that it fills vector registers.
struct Successors {
  Lanes wins;
  Lanes replies;
  Lanes held;
  Lanes traps;
  Lanes wins_in_the_end;
  std::array<Lanes, 3> half_built;
  std::array<Lanes, 3> left_open;
};

/// The rows that the side to move gets if the board fills up in turn.
Bits own_rows(const Layout& layout, const State& state) {
  return state.free_cells % 2 == 1 ? layout.top_parity : layout.cells ^ layout.top_parity;
}

/// Works out all eight columns, playable or not: with vectors that is faster than choosing.
void examine(const Layout& layout, const State& state, Bits moves, Successors& __restrict next) {
  static constexpr Lanes column_cells = [] {
    Lanes lanes{};
    for (int col = 0; col < columns; ++col) lanes[col] = first_column << (across * col);
    return lanes;
  }();
  const Bits opposing = state.own ^ state.taken;
  const Bits odd_cells_left = all_if(state.free_cells % 2 == 0);
  for (int col = 0; col < columns; ++col) {
    const Bits cell = moves & column_cells[col];
    const Bits own = state.own | cell;
    const Bits free = layout.cells & ~(state.taken | cell);
    const Bits landing = landing_cells(layout, state.taken | cell);
    const Bits wins = winning_cells(own, free);
    const FollowUp plan = follow_up(layout, own, opposing, wins, odd_cells_left);
    next.wins[col] = wins;
    next.replies[col] = safe_moves(landing, wins);
    next.held[col] = plan.holds;
    next.traps[col] = plan.traps;
    next.wins_in_the_end[col] = plan.completes_a_line;
    next.half_built[0][col] = half_built<across>(own, free);
    next.half_built[1][col] = half_built<falling>(own, free);
    next.half_built[2][col] = half_built<rising>(own, free);
    next.left_open[0][col] = four_starts<across>(opposing | free);
    next.left_open[1][col] = four_starts<falling>(opposing | free);
    next.left_open[2][col] = four_starts<rising>(opposing | free);
  }
}

Score floor_of(const Layout& layout, const State& state, const Successors& next, int col) {
  if (next.replies[col] == 0) return win_in(3, state.free_cells);
  if (next.held[col] == 0) return -win_in(4, state.free_cells);
  if (next.traps[col] != 0) return trap_score(layout, next.traps[col]);
  return next.wins_in_the_end[col] != 0 ? 1 : 0;
}

/// The weights are those that gave the smallest searches on random middle games.
int promise_of(const Layout& layout, const State& state, const Successors& next, Bits cell,
               int col) {
  const auto count = [col](const std::array<Lanes, 3>& lines) {
    return std::popcount(lines[0][col]) + std::popcount(lines[1][col]) +
           std::popcount(lines[2][col]);
  };
  // A winning cell just above one of the opponent's will never be reached.
  const Bits threats = next.wins[col] & ~(state.opposing_wins << up);
  const Bits lasting =
      threats & own_rows(layout, state) & ~landing_cells(layout, state.taken | cell);
  const bool wastes_a_threat = (state.own_wins & (cell << up)) != 0;
  return 100 * std::popcount(threats) + 60 * std::popcount(lasting) + 31 * count(next.half_built) -
         16 * count(next.left_open) - 20 * std::popcount(next.replies[col]) -
         (wastes_a_threat ? 200 : 0) - std::abs(2 * col + 1 - layout.width);
}

Score expand_portably(const Layout& layout, const State& state, Score target, Moves& moves,
                      const BoundsTable& table) {
  const Bits safe = safe_moves(landing_cells(layout, state.taken), state.opposing_wins);
  if (safe == 0) return -win_in(2, state.free_cells);
  if (target > win_in(3, state.free_cells)) return win_in(3, state.free_cells);

  // Waiting for the table is half of a search's time, so the rest of the work is done meanwhile.
  for (Bits rest = safe; rest != 0; rest &= rest - 1) {
    const Bits cell = lowest_bit(rest);
    // Adding one side's discs to all the discs gives each column a number of its own.
    const Bits code = (state.own ^ state.taken) + (state.taken | cell);
    const Bits key = std::min(code, mirrored(layout, code));
    table.prefetch(key);
    moves.push_back({{key}, cell});
  }
  Successors next;
  examine(layout, state, safe, next);
  for (DropPosition::Move& move : moves) {
    const int col = std::countr_zero(move.cell) / across;
    move.floor = floor_of(layout, state, next, col);
    move.promise = promise_of(layout, state, next, move.cell, col);
    move.wins = next.wins[col];
  }
  return std::min(-win_in(2, state.free_cells), target - 1);
}

#ifdef __x86_64__
// `flatten` pulls the whole of `expand_portably` in, to be compiled for these instructions.
[[gnu::target("avx2,bmi,bmi2,popcnt"), gnu::flatten]] Score expand_avx2(const Layout& layout,
                                                                        const State& state,
                                                                        Score target, Moves& moves,
                                                                        const BoundsTable& table) {
  return expand_portably(layout, state, target, moves, table);
}
#endif

auto fastest_expand() {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")) return expand_avx2;
#endif
  return expand_portably;
}

}  // namespace

bool DropPosition::suits(const Ruleset& rules) {
  return rules.gravity() && !rules.exact() && rules.k() == 4 && rules.width() <= columns &&
         rules.height() <= most_rows;
}

DropPosition::DropPosition(const Game& game)
    : layout_(game.rules().width(), game.rules().height()), expand_(fastest_expand()) {
  for (const Cell cell : game.moves()) {
    state_.own ^= state_.taken;
    state_.taken |= Bits{1} << (across * cell.col + layout_.height - 1 - cell.row);
  }
  const Bits free = layout_.cells & ~state_.taken;
  state_.own_wins = winning_cells(state_.own, free);
  state_.opposing_wins = winning_cells(state_.own ^ state_.taken, free);
  state_.free_cells = std::popcount(free);
}

Cell DropPosition::cell_of(const Move& move) const {
  const int bit = std::countr_zero(move.cell);
  return {layout_.height - 1 - bit % across, bit / across};
}

}  // namespace inarow::search
