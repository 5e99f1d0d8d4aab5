#pragma once

#include <string>
#include <string_view>

#include "common/rules/game.hpp"
#include "common/text/parse.hpp"

namespace inarow {

/// Reads a cell as people type it: `b2` (column letter, then row from 1 at the bottom); on 3x3
/// also `1`-`9` in reading order; with gravity, the column's number from 1 or its letter.
/// A well-formed cell comes back even if it is illegal, so that `Game::play` gives the cause.
Parsed<Cell> parse_cell(std::string_view text, const Game& game);

/// A cell, or where the rules have an opening, also `swap` or `two`.
Parsed<Act> parse_act(std::string_view text, const Game& game);

/// `b2`; for a cell that has no such name, `[row,col]`.
std::string cell_name(Cell cell, const Ruleset& rules);

/// The move as a player would type it: `b2`, or with gravity the column's number.
std::string move_name(Cell cell, const Ruleset& rules);

/// "h8 i9 j8", cut short where there are many.
std::string line_text(const std::vector<Cell>& cells, const Ruleset& rules);

/// How to type a move, for prompts and errors: "a cell such as b2, or 1-9".
std::string move_help(const Ruleset& rules);

/// Why an act was refused, naming it: "b2 is taken".
std::string explain(IllegalMove cause, const Act& act, const Ruleset& rules);

/// Who does what at this step of an opening, in a sentence or two. Empty outside one.
std::string opening_text(const Game& game, const BySide<std::string>& names);

}  // namespace inarow
