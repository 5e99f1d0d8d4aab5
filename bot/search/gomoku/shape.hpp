#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "common/rules/ruleset.hpp"

namespace inarow::search::gomoku {

/// What a side would have along one line if it played a free cell, weakest first.
///
/// The names are Gomoku's, but count back from k: a five is a winning line, a four lacks one mark,
/// a three two. A four is *open* if no one block can stop it from being
/// completed; any lesser shape is open if one more mark makes the next open shape. Wider shapes
/// have more ways to grow.
enum class Shape : std::uint8_t {
  dead,
  one,
  open_one,
  two,
  open_two,
  wide_open_two,
  widest_open_two,
  three,
  wide_three,
  open_three,
  wide_open_three,
  four,
  open_four,
  five,
};
inline constexpr int shape_count = 14;

/// A row, column or diagonal as one side sees it, a bit a cell.
struct LineBits {
  /// The bit of a line's first cell. It leaves room to look k cells beyond either end.
  static constexpr int margin = Ruleset::max_side + 1;

  std::uint64_t own = 0;
  /// The opponent's marks, and everything off the board.
  std::uint64_t blocked = 0;
  /// The opponent's marks alone, since under Caro the edge shuts nothing in.
  std::uint64_t opposing = 0;
};

/// `std::bit_floor` without its test for zero, which `bits` must not be.
inline std::uint64_t highest_bit(std::uint64_t bits) {
  return std::uint64_t{1} << (63 ^ __builtin_clzll(bits));
}

/// Works out one side's shapes from the rules, and remembers them.
class Shapes {
 public:
  Shapes(const Ruleset& rules, Side side);

  /// How far along a line a mark can change a shape.
  int reach() const { return reach_; }

  /// The shape that the owner of `line` would make by playing the free cell at `bit`.
  Shape at(LineBits line, int bit) {
    const std::uint64_t key = surroundings(line, bit);
    std::uint64_t& entry = memo_[key * scramble_ >> (64 - memo_bits)];
    if (entry >> 4U != key) [[unlikely]] {
      entry = key << 4U | static_cast<unsigned>(classify(line, bit));
    }
    return static_cast<Shape>(entry & 15U);
  }

  /// The shapes of a run of cells, from its first. Those of the cells with a mark mean nothing.
  using Run = std::array<Shape, Ruleset::max_side>;

  /// For the cells between the obstacles at the bits `low` and `high`, which must have no other
  /// between them. One look-up then serves a whole line. The run holds until the next call.
  const Run& between(LineBits line, int low, int high) {
    const std::uint64_t stop = std::uint64_t{1} << high;
    std::uint64_t key = ((line.own & (stop - 1)) | stop) >> low;
    if (caro_) key = key << 2U | (line.opposing >> low & 1U) << 1U | (line.opposing >> high & 1U);
    KeptRun& kept = runs_[key * golden_ratio >> (64 - run_bits)];
    if (kept.key != key) [[unlikely]] {
      kept = {static_cast<std::uint32_t>(key), work_out(line, low, high)};
    }
    return kept.run;
  }

 private:
  static constexpr int memo_bits = 12;
  static constexpr int run_bits = 12;
  /// Multiplying by this hashes a key.
  static constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15U;

  struct KeptRun {
    std::uint32_t key = 0;
    Run run{};
  };

  /// All that decides a shape: on each side, the own marks up to the first obstacle or the end of
  /// the reach, and a 1 there. Gomoku has only 31 x 31 of these, so they stay in the cache. Under
  /// Caro it also matters whether each obstacle is a stone.
  std::uint64_t surroundings(LineBits line, int bit) const {
    const std::uint64_t ahead_stops = line.blocked >> (bit + 1) | horizon_;
    const std::uint64_t ahead_stop = ahead_stops & -ahead_stops;
    const std::uint64_t ahead = (line.own >> (bit + 1) & (ahead_stop - 1)) | ahead_stop;

    const int from = bit - reach_ - 1;
    const std::uint64_t half = 2 * horizon_ - 1;
    const std::uint64_t behind_stop = highest_bit((line.blocked >> from & half) | 1U);
    const std::uint64_t behind = (line.own >> from & half & -behind_stop) | behind_stop;
    const std::uint64_t key = ahead << (reach_ + 1) | behind;
    if (!caro_) return key;
    const bool shut_ahead = (line.opposing >> (bit + 1) & ahead_stop) != 0;
    const bool shut_behind = (line.opposing >> from & behind_stop) != 0;
    return key << 2U | (shut_ahead ? 2U : 0U) | (shut_behind ? 1U : 0U);
  }

  Run work_out(LineBits line, int low, int high);
  Shape classify(LineBits line, int bit);
  int ways_to_open(LineBits line, int bit, std::uint64_t gaps);

  int k_;
  bool exact_;
  bool caro_;
  int reach_;
  std::uint64_t horizon_;
  std::uint64_t scramble_;
  /// Each entry is a key and, in the low four bits, its shape.
  std::vector<std::uint64_t> memo_;
  std::vector<KeptRun> runs_ = std::vector<KeptRun>(std::size_t{1} << run_bits);
};

}  // namespace inarow::search::gomoku
