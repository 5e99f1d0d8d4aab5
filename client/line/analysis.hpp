#pragma once

#include "client/study/analysis_board.hpp"
#include "client/study/exercises.hpp"
#include "client/terminal/input.hpp"

/// The analysis board and the exercises, in plain lines of text.
namespace inarow::client {

/// Shows the position with its best moves, and again after each command that changes it.
void run_line_analysis(AnalysisBoard board, LineInput& input);

void run_line_exercises(const ExerciseMaker& make, LineInput& input);

}  // namespace inarow::client
