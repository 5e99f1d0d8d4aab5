#pragma once

#include <map>
#include <string>

#include "common/protocol/settings.hpp"
#include "common/rules/game.hpp"

/// How both modes of the terminal present an opening rule.
namespace inarow::client {

inline constexpr const char* square_mark = "+";

/// What stands on free cells in an opening: `square_mark` where the next stone may go, if that is
/// not anywhere, and on each offer its number.
std::map<Cell, std::string> opening_marks(const Game& game);

/// What those marks mean, as a sentence; empty if there are none.
std::string marks_text(const Game& game);

/// What the player on turn can type: "swap to take X, or a cell such as h8 to take O".
std::string act_help(const Game& game);

/// "D4 Kagetsu"; mostly empty.
std::string opening_name(const Game& game);

/// For two people who have left out an opening rule that they would do well to have; else empty.
std::string opening_tip(const Settings& settings);

/// The position just before the stone that follows the first `plies`, with the choices made in it.
Game with_choices_at(Game game, int plies);

}  // namespace inarow::client
