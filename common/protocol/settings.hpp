#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "common/rules/ruleset.hpp"
#include "common/rules/time_control.hpp"

namespace inarow {

using GameId = std::string;

/// Chosen at random by a client, to tell one request for a game from another.
enum class SeekId : std::uint64_t { none = 0 };

/// Counts the changes to a game's board: moves, choices and takebacks.
enum class Revision : std::uint32_t {};

constexpr Revision next(Revision revision) {
  return Revision{static_cast<std::uint32_t>(revision) + 1};
}

/// What two players agree on before a game.
struct Settings {
  static constexpr int longest_series = 99;

  Ruleset rules;
  TimeControl clock;
  bool rated = false;
  /// How long a player may be disconnected. In a request, zero asks for the server's default.
  Millis grace{};
  /// For an invitation: the stones that are on the board when the game begins.
  std::vector<Cell> start;
  /// For an invitation: the most games of the series, or 0.
  int best_of = 0;

  /// Whether players who ask for these and for `other` can be paired.
  bool pairs_with(const Settings& other) const {
    return rules == other.rules && clock == other.clock && rated == other.rated &&
           start == other.start && best_of == other.best_of;
  }

  /// "connect4, 5+3, rated"
  std::string describe() const {
    return rules.name() + ", " + (clock.timed() ? clock.name() : "no clock") +
           (rated ? ", rated" : ", casual") +
           (best_of > 0 ? ", best of " + std::to_string(best_of) : "");
  }
};

}  // namespace inarow
