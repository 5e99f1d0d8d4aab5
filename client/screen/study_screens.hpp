#pragma once

#include <memory>
#include <vector>

#include "bot/coach/past_game.hpp"
#include "client/screen/screen_stack.hpp"
#include "client/study/analysis_board.hpp"
#include "client/study/exercises.hpp"

namespace inarow::client {

/// Steps through `games`, of which there must be one at least, from the start of `first`.
std::unique_ptr<Screen> replay_screen(ScreenStack& screens, std::vector<PastGame> games,
                                      int first = 0);

/// The same screen, with the review under way.
std::unique_ptr<Screen> review_screen(ScreenStack& screens, PastGame game);

std::unique_ptr<Screen> learn_screen(ScreenStack& screens);

std::unique_ptr<Screen> analysis_screen(ScreenStack& screens, AnalysisBoard board);

inline void open_analysis(ScreenStack& screens, const Game& game, int ply = Ruleset::max_cells) {
  screens.open(analysis_screen(screens, AnalysisBoard(Variations(game), ply)));
}

std::unique_ptr<Screen> exercise_screen(ScreenStack& screens, const Ruleset& rules,
                                        const ExerciseMaker& make);

/// Throws as `puzzles_of` does.
inline std::unique_ptr<Screen> puzzle_screen(ScreenStack& screens, const Ruleset& rules) {
  return exercise_screen(screens, rules.without_opening(), puzzles_of(rules));
}

}  // namespace inarow::client
