#pragma once

#include <functional>
#include <map>
#include <random>
#include <stdexcept>
#include <string>

#include "server/model/effects.hpp"

/// A server and its clients in one thread, on simulated time, links and disk. The gateway, core,
/// outbox and client session are the real ones. A seed decides everything, so it replays a failure.
namespace inarow::sim {

using namespace std::chrono_literals;

class Violation : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

inline void require(bool holds, const char* promise) {
  if (!holds) throw Violation(promise);
}

/// How often each thing has happened, to show that the runs reach what they are meant to.
using Coverage = std::map<std::string, std::int64_t>;

/// Time, chance, and the queue of what is to happen.
class World final : public server::Environment {
 public:
  World(std::uint64_t seed, Coverage& coverage) : random_(seed), coverage_(coverage) {}

  Instant now() const { return now_; }
  void at(Instant time, std::function<void()> event) {
    events_.emplace(std::max(time, now_), std::move(event));
  }
  void after(Millis delay, std::function<void()> event) { at(now_ + delay, std::move(event)); }

  void run_for(Millis span) {
    const Instant end = now_ + span;
    while (!events_.empty() && events_.begin()->first <= end) {
      auto event = events_.extract(events_.begin());
      now_ = event.key();
      event.mapped()();
    }
    now_ = end;
  }

  int below(std::size_t bound) { return static_cast<int>(random_() % bound); }
  bool one_in(int odds) { return below(odds) == 0; }
  Millis up_to(Millis most) { return Millis{below(most.count() + 1)}; }
  void count(const std::string& what) { ++coverage_[what]; }

  std::uint64_t random_bits() override { return random_(); }
  std::int64_t unix_ms() override { return 1'800'000'000'000 + between(Instant(), now_).count(); }

 private:
  std::mt19937_64 random_;
  Coverage& coverage_;
  Instant now_ = Instant() + 1h;
  // Events for the same instant stay in the order they were added.
  std::multimap<Instant, std::function<void()>> events_;
};

}  // namespace inarow::sim
