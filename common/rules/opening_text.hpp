#pragma once

#include <string>

#include "common/rules/game.hpp"

namespace inarow {

/// Who does what at this step of an opening, in a sentence or two. Empty outside one.
std::string opening_text(const Game& game, const BySide<std::string>& names);

}  // namespace inarow
