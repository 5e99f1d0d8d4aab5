#pragma once

#include <optional>
#include <string>

#include "common/rules/game.hpp"

namespace inarow {

/// Who does what at this step of an opening, in a sentence or two. Empty outside one. The
/// `reader` is spoken to, and not named.
std::string opening_text(const Game& game, const BySide<std::string>& names,
                         std::optional<Side> reader = std::nullopt);

/// Why `game` refuses an act, for a message that has named the act already. Only what breaks the
/// opening needs more words than its cause.
std::string cause_text(IllegalMove cause, const Act& act, const Game& game);

}  // namespace inarow
