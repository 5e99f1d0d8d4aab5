#pragma once

#include <array>
#include <span>

#include "common/rules/bitboard.hpp"
#include "common/rules/ruleset.hpp"
#include "common/rules/side.hpp"

namespace inarow {

/// Finds winning lines in a bitboard by shift-and-AND, the method of John Tromp's Fhourstones.
///
/// `marks & (marks >> step)` leaves the cells that start a run of two. Doing that again with twice
/// the step leaves the starts of runs of four, so a run of k takes about log2(k) rounds.
class LineFinder {
 public:
  explicit LineFinder(const Ruleset& rules) : k_(rules.k()), rules_(rules) {
    const int column = rules.height() + 1;
    // A direction that is too short for a line is left out, which also keeps every shift inside
    // the board.
    if (k_ <= rules.height()) steps_[directions_++] = 1;
    if (k_ <= rules.width()) steps_[directions_++] = column;
    if (directions_ == 2) {
      steps_[directions_++] = column - 1;
      steps_[directions_++] = column + 1;
    }
    unrolled_k_ = directions_ == 4 && !rules.exact_for(Side::a) && !rules.caro() ? k_ : 0;
  }

  template <int Words>
  bool has_line(const BySide<Bitboard<Words>>& marks, Side side) const {
    if (unrolled_k_ == 4) return has_run<4>(marks[side]);
    if (unrolled_k_ == 3) return has_run<3>(marks[side]);
    if (unrolled_k_ == 5) return has_run<5>(marks[side]);
    Bitboard<Words> starts;
    for (const int step : steps()) starts = starts | line_starts(marks, side, step);
    return starts.any();
  }

  /// Every cell that is part of a winning line.
  template <int Words>
  Bitboard<Words> line_cells(const BySide<Bitboard<Words>>& marks, Side side) const {
    Bitboard<Words> cells;
    for (const int step : steps()) {
      const Bitboard<Words> starts = line_starts(marks, side, step);
      for (int i = 0; i < k_; ++i) cells = cells | (starts << (i * step));
    }
    return cells;
  }

 private:
  std::span<const int> steps() const { return std::span(steps_).first(directions_); }

  template <int Words>
  static Bitboard<Words> run_starts(Bitboard<Words> marks, int step, int k) {
    int length = 1;
    for (; 2 * length < k; length *= 2) marks = marks & (marks >> (length * step));
    return marks & (marks >> ((k - length) * step));
  }

  /// With K known to the compiler, the rounds unroll into straight-line code.
  template <int K, int Words>
  bool has_run(const Bitboard<Words>& marks) const {
    return (run_starts(marks, 1, K) | run_starts(marks, steps_[1], K) |
            run_starts(marks, steps_[2], K) | run_starts(marks, steps_[3], K))
        .any();
  }

  template <int Words>
  Bitboard<Words> line_starts(const BySide<Bitboard<Words>>& marks, Side side, int step) const {
    Bitboard<Words> starts = run_starts(marks[side], step, k_);
    // In a longer line, each run of k has another one starting next to it.
    if (rules_.exact_for(side)) starts = starts & ~(starts << step) & ~(starts >> step);
    if (!rules_.caro()) return starts;
    // No run inside a longer line has the opponent at both ends. One shift by k steps could be
    // wider than the bitboard.
    const Bitboard<Words>& opposing = marks[other(side)];
    return starts & ~((opposing << step) & (opposing >> ((k_ - 1) * step) >> step));
  }

  std::array<int, 4> steps_{};
  int directions_ = 0;
  int k_;
  int unrolled_k_ = 0;
  Ruleset rules_;
};

}  // namespace inarow
