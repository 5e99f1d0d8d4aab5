#pragma once

#include "client/study/analysis_board.hpp"
#include "client/terminal/input.hpp"

namespace inarow::client {

/// Shows the position with its best moves, and again after each command that changes it.
void run_line_analysis(AnalysisBoard board, LineInput& input);

}  // namespace inarow::client
