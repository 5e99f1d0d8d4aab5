#pragma once

#include <optional>

#include "bot/load/histogram.hpp"
#include "bot/load/probe.hpp"
#include "common/protocol/settings.hpp"

namespace inarow::load {

struct LoadOptions {
  Target target;
  Ruleset rules;
  int pairs = 1;
  /// Counted from when everyone is connected; with `idle`, seated.
  Millis duration{};
  /// Moves a second in all. Without it, each move is made as soon as it can be.
  std::optional<double> rate;
  /// Each pair makes two moves, and then holds its seats.
  bool idle = false;
  /// Of the first pair's games.
  int spectators = 0;
  /// A pair leaves and connects again after this many games.
  std::optional<int> stay;
};

struct LoadResult {
  std::int64_t moves = 0;
  std::int64_t games = 0;
  /// The time for which the load was offered, and the moves made in it. The last games are then
  /// finished in a hurry, and count only in the totals.
  Millis elapsed{};
  std::int64_t timed_moves = 0;
  /// From when a move was due until the opponent had it.
  Histogram latency;
};

/// Throws at the server's first refusal, wrong answer or long silence.
LoadResult generate_load(const LoadOptions& options);

}  // namespace inarow::load
