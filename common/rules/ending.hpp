#pragma once

#include <cstdint>
#include <string_view>

#include "common/rules/side.hpp"

namespace inarow {

enum class Result : std::uint8_t {
  a_wins,
  b_wins,
  draw,
  /// The game counts for nobody.
  voided,
  /// From a later version's server. No game here ends so.
  unknown,
};

enum class Reason : std::uint8_t {
  line,
  /// The next stone has no legal cell.
  full,
  resign,
  agreement,
  timeout,
  abandoned,
  aborted,
  // A program's failures.
  illegal,
  crash,
  protocol,
  /// From a later version's server. No game here ends so.
  unknown,
};

/// What brought an ending about, where its reason leaves that open. game.proto explains each.
enum class EndCause : std::uint8_t {
  none,
  no_legal_move,
  called_off,
  no_move,
  left,
  no_show,
  stopped,
  removed,
  by_operator,
};

/// How a game ended, on the board or off it.
struct Ending {
  Result result = Result::voided;
  Reason reason = Reason::aborted;
  EndCause cause = EndCause::none;

  bool operator==(const Ending&) const = default;
};

constexpr Result win_for(Side side) { return side == Side::a ? Result::a_wins : Result::b_wins; }

/// The result as it would be with the players' colours exchanged.
constexpr Result exchanged(Result result) {
  if (result == Result::a_wins) return Result::b_wins;
  return result == Result::b_wins ? Result::a_wins : result;
}

/// Whether the loser failed to play on, as against being outplayed or giving up.
constexpr bool is_forfeit(Reason reason) {
  return reason == Reason::timeout || reason == Reason::abandoned || reason == Reason::illegal ||
         reason == Reason::crash || reason == Reason::protocol;
}

// These names are stored, and printed for scripts: they never change.
inline constexpr std::array<std::string_view, 4> result_names{"A", "B", "Draw", "Void"};
inline constexpr std::array<std::string_view, 10> reason_names{
    "line",      "full",    "resign",  "agreement", "timeout",
    "abandoned", "aborted", "illegal", "crash",     "protocol"};
inline constexpr std::array<std::string_view, 9> end_cause_names{
    "",        "no_legal_move", "called_off", "no_move", "left",
    "no_show", "stopped",       "removed",    "operator"};

constexpr std::string_view to_string(Result result) {
  return result == Result::unknown ? "Unknown" : result_names[static_cast<std::size_t>(result)];
}
constexpr std::string_view to_string(Reason reason) {
  return reason == Reason::unknown ? "unknown" : reason_names[static_cast<std::size_t>(reason)];
}
constexpr std::string_view to_string(EndCause cause) {
  return end_cause_names[static_cast<std::size_t>(cause)];
}

}  // namespace inarow
