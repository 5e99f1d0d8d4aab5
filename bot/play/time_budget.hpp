#pragma once

#include <optional>

#include "common/session/game_view.hpp"

namespace inarow::bot {

inline constexpr Millis time_without_a_clock{1000};

/// How long to think about the move that is due in `view`. It always leaves part of the clock for
/// the network and the scheduler. `move_time` is the most that the user allows.
Millis time_budget(const GameView& view, std::optional<Millis> move_time, Instant now);

/// The most for a move that turns out to be hard. There is none unless the clock covers the whole
/// game, and can spare more than `time_budget`.
std::optional<Millis> longest_time_budget(const GameView& view, std::optional<Millis> move_time,
                                          Instant now);

/// `time_budget` for an engine that keeps a margin of its own. In a tournament, where the server
/// allows for the delays between them, it gets all of a clock that is set anew for each move.
Millis full_time_budget(const GameView& view, std::optional<Millis> move_time, Instant now);

/// How long to wait for a program that was told it has `budget`. On a running clock the server
/// calls time before that.
Millis patience_for(const GameView& view, Millis budget, Instant now);

}  // namespace inarow::bot
