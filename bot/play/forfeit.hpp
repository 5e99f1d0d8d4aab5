#pragma once

#include <string>
#include <string_view>

#include "common/protocol/settings.hpp"
#include "common/rules/game.hpp"

namespace inarow::bot {

/// A game that a program lost by failing, with all that its author needs to find out why.
struct Forfeit {
  GameId game;
  Reason reason = Reason::crash;
  /// A clause: "it exited with status 3".
  std::string cause;
  /// With the program to move.
  Game position;
  /// The last of its standard error, as raw bytes.
  std::string error_tail;
};

/// Several lines that are safe to print, with no line break at the end.
std::string describe(const Forfeit& forfeit);

/// The last lines of a program's standard error under a heading, each after a line break and safe
/// to print. Empty if there are none.
std::string describe_error_tail(std::string_view tail);

}  // namespace inarow::bot
