#include "bot/search/solver/budget.hpp"

#include <algorithm>

namespace inarow::search {

Budget::Budget(const Limits& limits)
    : nodes_(limits.nodes.value_or(endless)), cancelled_(limits.cancelled) {
  if (!limits.time) return;
  // Noticing the deadline, unwinding and answering must also fit in the time given.
  const Clock::duration time = std::min<Millis>(*limits.time, std::chrono::years{1});
  const Clock::duration margin = std::min<Clock::duration>(time / 10 + Millis{1}, Millis{30});
  deadline_ = Clock::now() + time - margin;
}

Budget Budget::share(double fraction) {
  Budget part = at_most(endless);
  if (nodes_ != endless) {
    part.nodes_ = static_cast<std::uint64_t>(static_cast<double>(nodes_left()) * fraction);
  }
  if (timed()) {
    const auto now = Clock::now();
    part.deadline_ =
        now + std::chrono::duration_cast<Clock::duration>((deadline_ - now) * fraction);
  }
  return part;
}

Budget Budget::at_most(std::uint64_t nodes) {
  Budget part = *this;
  part.nodes_ = nodes_ == endless ? nodes : std::min(nodes, nodes_left());
  part.spent_ = 0;
  part.whole_ = this;
  return part;
}

void Budget::spend(std::uint64_t nodes) {
  for (Budget* budget = this; budget != nullptr; budget = budget->whole_) budget->spent_ += nodes;
}

bool Budget::exhausted() const {
  return nodes_left() == 0 || (cancelled_ != nullptr && *cancelled_) || !has_time_for({});
}

bool Budget::has_time_for(Clock::duration task) const {
  return !timed() || Clock::now() + task < deadline_;
}

Limits Budget::left() const {
  Limits limits{.cancelled = cancelled_};
  if (nodes_ != endless) limits.nodes = nodes_left();
  if (timed()) {
    limits.time = std::max(Millis{0}, std::chrono::floor<Millis>(deadline_ - Clock::now()));
  }
  return limits;
}

}  // namespace inarow::search
