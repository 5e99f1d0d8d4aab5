#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include "bot/search/gomoku/score.hpp"
#include "bot/search/gomoku/slots.hpp"
#include "bot/search/gomoku/spot_set.hpp"

namespace inarow::search::gomoku {

/// How a stored score relates to the true one.
enum class Bound : std::uint8_t { upper, lower, exact };

/// What a search found out about a position.
struct Finding {
  Score score = 0;
  Bound bound = Bound::exact;
  Depth depth = 0;
  Spot move = no_spot;

  /// Whether it answers a search of this window and depth. A forced end does at any depth.
  bool settles(Window window, Depth wanted) const {
    if (bound != Bound::upper && score >= window.beta) return depth >= wanted || is_win(score);
    if (bound != Bound::lower && score <= window.alpha) return depth >= wanted || is_loss(score);
    return false;
  }
};

/// The transposition table: findings by position, the shallow and the old giving way. Threads may
/// `find` and `store` at once.
class TranspositionTable {
 public:
  /// Growing forgets everything.
  void reserve(std::size_t bytes) { buckets_.reserve(bytes); }

  /// Marks everything stored so far as older than what follows.
  void age() { ++generation_; }

  void prefetch(std::uint64_t key) const { buckets_.prefetch(key); }

  /// `ply` is the position's distance from the root, from which scores count their plies.
  std::optional<Finding> find(std::uint64_t key, int ply) const;
  void store(std::uint64_t key, int ply, const Finding& finding);

 private:
  struct Record {
    std::int16_t score = 0;
    std::int16_t depth = 0;
    std::int16_t move = 0;
    Bound bound = Bound::upper;
    std::uint8_t generation = 0;
  };

  /// It needs no lock: if two threads write at once and leave a word each, no key fits the pair.
  class Entry {
   public:
    std::pair<std::uint64_t, Record> read() const;
    void write(std::uint64_t key, Record record);

   private:
    std::atomic<std::uint64_t> key_xor_record_;
    std::atomic<std::uint64_t> record_;
  };

  /// One cache line.
  struct alignas(64) Bucket : std::array<Entry, 4> {};

  Slots<Bucket> buckets_;
  std::uint8_t generation_ = 0;
};

}  // namespace inarow::search::gomoku
