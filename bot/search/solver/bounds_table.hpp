#pragma once

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "bot/search/solver/score.hpp"

namespace inarow::search {

/// One side of what a search proved.
struct ProvedBound {
  Score score;
  bool is_lower;

  /// Whether this settles the question "is the score at least `target`?".
  bool settles(Score target) const { return is_lower == (score >= target); }
};

/// The transposition table: bounds already proved, by position. Threads share it without locks,
/// since an entry is one atomic word and any entry, however old, is true.
///
/// An entry keeps the low 48 bits of its key. The other 16 are added to the bucket's number, so
/// from 65,536 buckets on, two different keys are never confused.
///
/// The address space is reserved at once, but the table starts small and is grown in place when it
/// fills, so an easy game costs little memory and stays in the cache.
class BoundsTable {
 public:
  static constexpr std::size_t exact_from_bytes = std::size_t{1} << 20U;

  explicit BoundsTable(std::size_t most_bytes);
  ~BoundsTable();
  BoundsTable(const BoundsTable&) = delete;
  BoundsTable& operator=(const BoundsTable&) = delete;

  void prefetch(std::uint64_t key) const { __builtin_prefetch(bucket(key)); }

  std::optional<ProvedBound> find(std::uint64_t key) const {
    std::uint64_t* slots = bucket(key);
    const std::uint64_t first = load(slots[0]);
    const std::uint64_t second = load(slots[1]);
    const std::uint64_t entry = holds(first, key) ? first : second;
    if (!holds(entry, key) || entry == 0) return std::nullopt;
    return ProvedBound{static_cast<Score>((entry >> score_shift) & score_mask) - score_bias,
                       ((entry >> lower_shift) & 1U) != 0};
  }

  /// `nodes` is what the bound cost to prove: the cheaper of a bucket's two entries makes way.
  void store(std::uint64_t key, ProvedBound bound, std::uint64_t nodes) {
    const std::uint64_t work = std::min<std::uint64_t>(std::bit_width(nodes), 31);
    place(key, (key & check_mask) | (std::uint64_t(bound.score + score_bias) << score_shift) |
                   (std::uint64_t{bound.is_lower} << lower_shift) | (work << work_shift));
  }

  std::size_t bytes() const { return buckets_ * bucket_bytes; }
  std::size_t entries() const { return 2 * buckets_; }
  bool can_grow() const { return bytes() < reserved_bytes_; }

  /// Doubles the table and keeps its entries. No other thread may be using it.
  void grow();

 private:
  static constexpr std::size_t bucket_bytes = 2 * sizeof(std::uint64_t);
  // From the lowest bit: 48 of the key, 10 of score, 1 for the kind of bound, 5 of work.
  static constexpr unsigned score_shift = 48;
  static constexpr unsigned lower_shift = 58;
  static constexpr unsigned work_shift = 59;
  static constexpr std::uint64_t check_mask = (std::uint64_t{1} << score_shift) - 1;
  static constexpr std::uint64_t score_mask = 1023;
  static constexpr Score score_bias = 512;

  static std::uint64_t load(std::uint64_t& slot) {
    return std::atomic_ref(slot).load(std::memory_order_relaxed);
  }
  static bool holds(std::uint64_t entry, std::uint64_t key) {
    return ((entry ^ key) & check_mask) == 0;
  }
  static std::uint64_t scatter(std::uint64_t key) {
    const std::uint64_t product = (key & check_mask) * 0x9e3779b97f4a7c15U;
    return (product >> 40U) ^ (product >> 22U);
  }

  std::uint64_t* bucket(std::uint64_t key) const {
    return slots_ + 2 * ((scatter(key) + (key >> score_shift)) & (buckets_ - 1));
  }

  void place(std::uint64_t key, std::uint64_t entry) {
    std::uint64_t* slots = bucket(key);
    const std::uint64_t first = load(slots[0]);
    const std::uint64_t second = load(slots[1]);
    // Work is in the top bits, so comparing entries compares their work.
    const bool take_first = holds(first, key) || (!holds(second, key) && first <= second);
    std::atomic_ref(slots[take_first ? 0 : 1]).store(entry, std::memory_order_relaxed);
  }

  std::size_t reserved_bytes_;
  std::size_t buckets_;
  std::uint64_t* slots_;
};

}  // namespace inarow::search
