#pragma once

#include "common/protocol/wire.hpp"

/// The questions that need no search to speak of.
namespace inarow::bot {

/// Or why the question makes no sense.
using Reply = Refusable<v1::Analysis>;

Reply lesson_for(const v1::Drill& drill);
Reply board_for(const v1::Position& position);
Reply puzzle_for(const v1::Study::Puzzle& wanted);
Reply levels_for(const v1::Study::Levels& wanted);

}  // namespace inarow::bot
