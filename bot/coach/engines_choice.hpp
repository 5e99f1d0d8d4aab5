#pragma once

#include <optional>

#include "bot/coach/review.hpp"

namespace inarow {

/// `MoveReview::engines_choice` for a move that was played in `position`, where a search chose
/// `searched`. It is empty for a move that would say nothing about who found it: an opening stone,
/// a forced reply, a quick win, or any move in a game that is decided.
std::optional<bool> is_engines_choice(const Game& position, const MoveReview& move,
                                      std::optional<Cell> searched);

}  // namespace inarow
