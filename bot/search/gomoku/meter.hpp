#pragma once

#include <chrono>
#include <cstdint>

#include "bot/search/interface/player.hpp"

namespace inarow::search::gomoku {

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

  bool exhausted() const { return exhausted_; }
  std::uint64_t nodes() const { return nodes_; }
  const Limits& limits() const { return limits_; }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::uint64_t nodes_between_looks = 128;

  bool interrupted() const {
    if (limits_.cancelled != nullptr && limits_.cancelled->load()) return true;
    if (!limits_.time) return false;
    // What is kept back covers the last nodes, the way out and rounding down.
    const Millis usable = *limits_.time - *limits_.time / 50 - Millis{1};
    return std::chrono::duration_cast<Millis>(Clock::now() - start_) >= usable;
  }

  Limits limits_;
  Clock::time_point start_ = Clock::now();
  std::uint64_t nodes_ = 0;
  bool exhausted_ = false;
};

}  // namespace inarow::search::gomoku
