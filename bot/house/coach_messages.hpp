#pragma once

#include "bot/coach/coach.hpp"
#include "bot/coach/puzzles.hpp"
#include "common/protocol/wire.hpp"

/// What the coach finds, as the messages of analysis.proto.
namespace inarow::bot {

v1::Outlook::Value written(Value value);
v1::Analysis written(const Hint& hint, const Ruleset& rules);
v1::Analysis written(const Review& review, const PastGame& past);
v1::Analysis written(const Survey& survey, int count);
v1::Analysis written(const Attempt& attempt);
v1::Analysis::Puzzle written(const Puzzle& puzzle);

}  // namespace inarow::bot
