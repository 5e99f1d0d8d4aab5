#include "server/monitoring/counters.hpp"

namespace inarow::server {

void Latencies::add(Instant::duration time) {
  const std::int64_t time_ns = std::chrono::nanoseconds(time).count();
  std::size_t bucket = 0;
  while (bucket < bounds_us.size() && time_ns > 1000 * bounds_us[bucket]) ++bucket;
  buckets[bucket].add();
  sum_ns.add(time_ns);
}

void Counters::count(const Effects& effects) {
  std::int64_t more_games = 0;
  for (const Write& write : effects.writes) {
    // Any other such row is of a game that has been counted already.
    if (const auto* game = std::get_if<GameRow>(&write); game && game->is_straight()) ++more_games;
    if (const auto* game = std::get_if<FinishedGameRow>(&write)) {
      --more_games;
      games_finished[static_cast<std::size_t>(game->ending.reason)].add();
    }
  }
  for (const Output& output : effects.outputs) {
    const auto* send = std::get_if<Send>(&output);
    if (send == nullptr) continue;
    if (send->message.has_moved()) moves.add();
    if (send->message.has_error()) count_refusal(send->message.error().code());
  }
  games_in_play.add(more_games);
}

void Counters::count_refusal(v1::ErrorCode code) { refusals.at(code).add(); }

Parsed<void> Counters::health(Instant real) const {
  constexpr Millis longest_commit{2000};
  constexpr Millis longest_pass{10'000};
  if (role.get() == Role::standby) return failure("standing by");
  if (role.get() == Role::cut_off) return failure("standing by, and cannot reach the database");
  if (draining.get()) return failure("the server is draining");
  if (commit_began.get() < real - longest_commit) {
    return failure("storage has stalled: a commit has taken over " +
                   format_duration(longest_commit));
  }
  if (last_pass.get() < real - longest_pass) {
    return failure("the game thread has been stuck for over " + format_duration(longest_pass));
  }
  return {};
}

}  // namespace inarow::server
