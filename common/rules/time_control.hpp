#pragma once

#include <compare>
#include <string>
#include <string_view>

#include "common/rules/ruleset.hpp"
#include "common/text/parse.hpp"

namespace inarow {

/// A game's clock: a base plus an increment, a fixed time for each move, or none.
struct TimeControl {
  static constexpr Millis shortest{10};
  static constexpr Millis longest = std::chrono::hours{24};
  static constexpr Millis longest_move = std::chrono::days{14};
  /// No clock holds more: the longest base, and the longest increment for half of the largest
  /// board.
  static constexpr Millis fullest = longest * (1 + Ruleset::max_cells / 2);

  Millis base{};
  Millis increment{};
  Millis per_move{};

  /// `5+3` or `0.5+0.1` (minutes, then seconds added a move), `100ms/move`, `2s/move` or `none`.
  static Parsed<TimeControl> parse(std::string_view text);

  /// This clock, if it is exactly one of the three kinds and its times are within bounds.
  Parsed<TimeControl> checked() const;

  /// The form that `parse` reads back.
  std::string name() const;

  bool timed() const { return initial() > Millis::zero(); }
  /// Players come and go during such a game, and only the clock decides it.
  bool slow() const { return per_move >= std::chrono::hours{1}; }
  /// The time that a player starts with.
  Millis initial() const { return base + per_move; }

  auto operator<=>(const TimeControl&) const = default;
};

}  // namespace inarow
