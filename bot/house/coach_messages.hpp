#pragma once

#include "bot/coach/coach.hpp"
#include "bot/coach/puzzles.hpp"
#include "common/protocol/wire.hpp"

/// What the coach finds, as the messages of analysis.proto.
namespace inarow::bot {

v1::Outlook::Value written(Value value);
v1::Analysis written(const Hint& hint, const Ruleset& rules);
v1::Analysis written(const Review& review, const PastGame& past);
/// The reverse, for the verdict that comes back with a move to try in `game`.
Refusable<MoveReview> finding_of(const v1::Study::Try& tried, const Game& game);
v1::Analysis written(const Survey& survey, const Game& game, int count);
v1::Analysis written(const Attempt& attempt);
v1::Analysis::Puzzle written(const Puzzle& puzzle);

}  // namespace inarow::bot
