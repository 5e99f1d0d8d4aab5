#pragma once

#include <vector>

#include "client/study/analysis_board.hpp"
#include "client/terminal/input.hpp"

namespace inarow::client {

/// Shows the position with its best moves, and again after each command that changes it.
void run_line_analysis(AnalysisBoard board, LineInput& input);

/// Lists the file's games, and returns the number of the one that the user chooses, or of all that
/// are listed. None if they quit.
std::vector<int> choose_games(StudyFile& file, LineInput& input);

}  // namespace inarow::client
