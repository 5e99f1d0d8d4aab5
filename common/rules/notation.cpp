#include "common/rules/notation.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "common/text/unicode.hpp"

namespace inarow {
namespace {

bool has_keypad(const Ruleset& rules) { return rules.cells() == 9 && !rules.gravity(); }

std::optional<int> small_number(std::string_view text) {
  if (text.size() > 2 || !std::ranges::all_of(text, is_digit)) return std::nullopt;
  return to_int(text);
}

}  // namespace

Parsed<Cell> parse_cell(std::string_view text, const Game& game) {
  const Ruleset& rules = game.rules();
  const std::string word = ascii_lower(trimmed(text));
  if (const auto number = small_number(word)) {
    if (rules.gravity()) return game.landing(*number - 1);
    if (has_keypad(rules) && *number >= 1 && *number <= 9) {
      return Cell{(*number - 1) / 3, (*number - 1) % 3};
    }
  } else if (!word.empty() && is_letter(word[0])) {
    const int col = word[0] - 'a';
    if (word.size() == 1 && rules.gravity()) return game.landing(col);
    if (const auto row = small_number(word.substr(1))) return Cell{rules.height() - *row, col};
  }
  return tl::unexpected(fmt::format("{} is not a move: use {}", in_quotes(text), move_help(rules)));
}

Parsed<Act> parse_act(std::string_view text, const Game& game) {
  const auto choice = named<OpeningChoice>(choice_names, ascii_lower(trimmed(text)));
  if (choice && game.rules().has_opening()) return *choice;
  return parse_cell(text, game).map([](Cell cell) { return Act(cell); });
}

std::string cell_name(Cell cell, const Ruleset& rules) {
  if (cell.col < 0 || cell.col >= 26 || cell.row > rules.height() || cell.row < -99) {
    return fmt::format("[{},{}]", cell.row, cell.col);
  }
  return fmt::format("{}{}", static_cast<char>('a' + cell.col), rules.height() - cell.row);
}

std::string move_name(Cell cell, const Ruleset& rules) {
  return rules.gravity() ? std::to_string(std::int64_t{cell.col} + 1) : cell_name(cell, rules);
}

std::string line_text(const std::vector<Cell>& cells, const Ruleset& rules) {
  constexpr std::size_t most_named = 13;
  std::string text;
  for (std::size_t i = 0; i < std::min(cells.size(), most_named); ++i) {
    text += (i > 0 ? " " : "") + move_name(cells[i], rules);
  }
  return cells.size() > most_named ? text + " and so on" : text;
}

std::string move_help(const Ruleset& rules) {
  if (rules.gravity()) return fmt::format("a column from 1 to {}", rules.width());
  return fmt::format("a cell such as {}{}",
                     cell_name({rules.height() / 2, rules.width() / 2}, rules),
                     has_keypad(rules) ? ", or 1-9" : "");
}

std::string explain(IllegalMove cause, const Act& act, const Ruleset& rules) {
  if (const auto* const choice = std::get_if<OpeningChoice>(&act)) {
    return fmt::format("{} is not a choice that you have now", to_string(*choice));
  }
  const Cell cell = std::get<Cell>(act);
  const std::string name = cell_name(cell, rules);
  switch (cause) {
    case IllegalMove::off_board:
      if (rules.gravity() && !rules.contains({0, cell.col})) {
        return fmt::format("there is no column {}: use {}", move_name(cell, rules),
                           move_help(rules));
      }
      return fmt::format("{} is off the board, which runs from a1 to {}", name,
                         cell_name({0, rules.width() - 1}, rules));
    case IllegalMove::occupied: return name + " is taken";
    case IllegalMove::column_full: return fmt::format("column {} is full", move_name(cell, rules));
    case IllegalMove::floating: return fmt::format("a disc would fall past {}", name);
    case IllegalMove::overline:
    case IllegalMove::double_four:
    case IllegalMove::double_three:
      return fmt::format("{} is forbidden: {}", name, to_string(cause));
    case IllegalMove::no_such_choice:
    case IllegalMove::game_over: break;
  }
  return std::string(to_string(cause));
}

std::string opening_text(const Game& game, const BySide<std::string>& names) {
  if (!game.in_opening()) return {};
  const std::string& actor = names[game.actor()];
  const std::string& waiter = names[other(game.actor())];
  if (const Turn turn = game.turn(); turn.step == Step::choose) {
    const bool may_add = std::ranges::count(turn.choices, OpeningChoice::two) > 0;
    const char swapped = mark_of(other(turn.colour));
    if (!may_add) {
      return fmt::format("{} chooses: take {}, or take {} and play it.", actor, swapped,
                         mark_of(turn.colour));
    }
    return fmt::format(
        "{} chooses: take {}; take {} and play it; or place two more stones and let {} choose.",
        actor, swapped, mark_of(turn.colour), waiter);
  }
  const std::string stone =
      game.neutral_plies() == 1
          ? "the first stone"
          : fmt::format("stone {} of {}", game.plies() + 1, game.neutral_plies());
  return fmt::format(
      "{} places {}, an {}. {} will choose a colour, so it pays to keep things even.", actor, stone,
      mark_of(game.to_move()), waiter);
}

}  // namespace inarow
