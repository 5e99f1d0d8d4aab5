#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/protocol/wire.hpp"

namespace inarow {

/// The challenges that a bot takes. `ChallengeRange` in game.proto says how clocks compare.
struct ChallengeRange {
  static constexpr int most_games = 16;

  std::vector<Ruleset> games;
  std::optional<TimeControl> fastest;
  std::optional<TimeControl> slowest;
  bool rated = true;
  bool casual = true;

  /// Refuses a range that is too large, or that no challenge is in.
  static Refusable<ChallengeRange> read(const v1::ChallengeRange& message);
  v1::ChallengeRange write() const;

  /// Changes only the parts of `wish` that are outside the range.
  Settings nearest_to(Settings wish) const;
  /// If `challenge` is outside the range, why: "this bot plays only casual games".
  std::optional<std::string> objection_to(const Settings& challenge) const;

  /// "1+0 to 10+5"
  std::string describe_clocks() const;
  /// "connect4, gomoku; 1+0 to 10+5; rated or casual"
  std::string describe() const;
};

}  // namespace inarow
