#pragma once

#include <chrono>
#include <cstdint>
#include <limits>

#include "bot/search/levels/factory.hpp"

namespace inarow::search {

/// What is left of some `Limits`. A budget can lend a part of itself to one stage of a search; what
/// the part spends, the whole has spent too. It belongs to one thread.
class Budget {
 public:
  using Clock = std::chrono::steady_clock;
  static constexpr std::uint64_t endless = std::numeric_limits<std::uint64_t>::max();

  /// The clock starts now.
  explicit Budget(const Limits& limits);

  /// A fraction of the time and of the nodes that are left. It must not outlive this budget.
  Budget share(double fraction);

  /// All the time that is left, but at most `nodes`. It must not outlive this budget.
  Budget at_most(std::uint64_t nodes);

  void spend(std::uint64_t nodes);
  bool exhausted() const;
  bool has_time_for(Clock::duration task) const;

  std::uint64_t spent() const { return spent_; }

  /// The remainder, for a search that keeps its own account.
  Limits left() const;

 private:
  std::uint64_t nodes_left() const { return spent_ < nodes_ ? nodes_ - spent_ : 0; }
  bool timed() const { return deadline_ != Clock::time_point::max(); }

  Clock::time_point deadline_ = Clock::time_point::max();
  std::uint64_t nodes_;
  std::uint64_t spent_ = 0;
  const std::atomic<bool>* cancelled_;
  Budget* whole_ = nullptr;
};

}  // namespace inarow::search
