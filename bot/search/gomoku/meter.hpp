#pragma once

#include <chrono>
#include <cstdint>

#include "bot/search/interface/player.hpp"

namespace inarow::search::gomoku {

/// About what one thread searches.
inline constexpr std::uint64_t nodes_a_millisecond = 550;

/// Counts the nodes of one search, and says when its limits are reached. Unlike a `Budget`, which
/// lends parts of itself and reads the clock whenever it is asked, it is cheap enough for each
/// node.
class Meter {
 public:
  /// The time runs from now.
  explicit Meter(const Limits& limits) : limits_(limits) {}

  /// Counts a node. False once the search must stop, and from then on.
  bool spend() {
    if (limits_.nodes && nodes_ >= *limits_.nodes) exhausted_ = true;
    if (nodes_++ % nodes_between_looks == 0 && interrupted()) exhausted_ = true;
    return !exhausted_;
  }

  /// Whether this many hundredths of the time have gone, where what is saved is of use later.
  bool has_taken(int share) const {
    return limits_.time && limits_.longest_time && elapsed() * 100 >= *limits_.time * share;
  }

  bool exhausted() const { return exhausted_; }
  std::uint64_t nodes() const { return nodes_; }
  const Limits& limits() const { return limits_; }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::uint64_t nodes_between_looks = 64;

  bool interrupted() const {
    if (limits_.cancelled != nullptr && limits_.cancelled->load()) return true;
    if (!limits_.time) return false;
    // What is kept back covers the last nodes, the way out and rounding down.
    const Millis most = limits_.longest_time.value_or(*limits_.time);
    return elapsed() >= most - most / 50 - Millis{1};
  }

  Millis elapsed() const { return std::chrono::duration_cast<Millis>(Clock::now() - start_); }

  Limits limits_;
  Clock::time_point start_ = Clock::now();
  std::uint64_t nodes_ = 0;
  bool exhausted_ = false;
};

}  // namespace inarow::search::gomoku
