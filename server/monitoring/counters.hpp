#pragma once

#include <array>
#include <atomic>

#include "server/model/effects.hpp"

namespace inarow::server {

/// A value that the game thread alone writes and any thread reads. With one writer, a change is a
/// plain load and store.
template <class T>
class Published {
 public:
  explicit Published(T value) : value_(value) {}
  Published() : Published(T{}) {}

  T get() const { return value_.load(std::memory_order_relaxed); }
  void set(T value) { value_.store(value, std::memory_order_relaxed); }
  void add(T more = 1) { set(get() + more); }

 private:
  std::atomic<T> value_;
};

using Count = Published<std::int64_t>;

/// How many durations fell up to each bound, and beyond the last.
struct Latencies {
  static constexpr std::array<std::int64_t, 15> bounds_us{
      100,    250,     500,     1'000,   2'500,     5'000,     10'000,   25'000,
      50'000, 100'000, 250'000, 500'000, 1'000'000, 2'500'000, 5'000'000};

  void add(Instant::duration time);

  std::array<Count, bounds_us.size() + 1> buckets;
  Count sum_ns;
};

/// A standby is ready to take over. One that is cut off cannot reach the database.
enum class Role : std::uint8_t { serving, standby, cut_off };

/// What the gateway has seen, for monitoring. It holds numbers only, so it can reveal no secret.
struct Counters {
  /// Counts the games, moves and refusals among what the core has done.
  void count(const Effects& effects);
  void count_refusal(v1::ErrorCode code);

  /// Whether the server is fit for new players at `real`, and if not, why.
  Parsed<void> health(Instant real) const;

  Count connections;
  Count connections_opened;
  Count games_in_play;
  /// By Reason.
  std::array<Count, reason_names.size()> games_finished;
  Count moves;
  std::array<Count, v1::ErrorCode_ARRAYSIZE> refusals;
  Latencies commit_time;
  /// From the arrival of a move until it is handed to the players' sockets.
  Latencies move_time;

  Published<Instant> last_pass;
  /// `never` while no commit is under way.
  Published<Instant> commit_began{never};
  /// No new games start, and the server is going to stop.
  Published<bool> draining;
  Published<Role> role;
};

}  // namespace inarow::server
