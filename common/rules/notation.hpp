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

/// A cell, or where the rules have an opening, also `swap`, `two`, `count 2` or `offer i7`.
Parsed<Act> parse_act(std::string_view text, const Game& game);

/// The kind of choice that a word names, in any letter case.
std::optional<ChoiceKind> choice_named(std::string_view word);

/// Whether that word is followed by another: a count's number, or an offer's cell.
constexpr bool takes_argument(ChoiceKind kind) {
  return kind == ChoiceKind::count || kind == ChoiceKind::offer;
}

Parsed<OpeningChoice> parse_choice(ChoiceKind kind, std::string_view argument,
                                   const Ruleset& rules);

/// The choices that `text` names, whatever stands between the words. Nothing if it has another
/// word.
std::optional<std::vector<OpeningChoice>> choices_in(std::string_view text, const Ruleset& rules);

/// As it is typed: `swap`, `count 2` or `offer i7`.
std::string choice_text(const OpeningChoice& choice, const Ruleset& rules);
std::vector<std::string> words_of(std::span<const OpeningChoice> choices, const Ruleset& rules);

/// `b2`; for a cell that has no such name, `[row,col]`.
std::string cell_name(Cell cell, const Ruleset& rules);

/// The move as a player would type it: `b2`, or with gravity the column's number.
std::string move_name(Cell cell, const Ruleset& rules);

/// "h8 i9 j8", cut short where there are many.
std::string line_text(const std::vector<Cell>& cells, const Ruleset& rules);

/// How to type a move, for prompts and errors: "a cell such as b2, or 1-9".
std::string move_help(const Ruleset& rules);

/// "the central 3x3 square (g7 to i9)", or "the centre, h8".
std::string square_text(int side, const Ruleset& rules);

/// Why `game` refuses an act, naming it: "b2 is taken".
std::string explain(IllegalMove cause, const Act& act, const Game& game);

}  // namespace inarow
