#pragma once

#include <string>

#include "bot/coach/past_game.hpp"
#include "client/study/exercises.hpp"
#include "client/terminal/input.hpp"

/// Replay, the drills and the exercises, in plain lines of text.
namespace inarow::client {

/// The move that made `ply` moves, the board after it, and at the end the result.
std::string position_text(const PastGame& past, int ply);

/// Prints every position of the game.
void print_replay(const PastGame& past);

/// Prints a position each time that the user asks for one. Returns false if they quit.
bool step_through(const PastGame& past, LineInput& input);

void run_line_course(LineInput& input);
void run_line_exercises(const ExerciseMaker& make, LineInput& input);

}  // namespace inarow::client
