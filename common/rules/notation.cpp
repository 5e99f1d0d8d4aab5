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
  const auto as_act = [](const auto& act) { return Act(act); };
  text = trimmed(text);
  const std::string_view word = text.substr(0, text.find_first_of(" \t"));
  const auto kind = game.rules().has_opening() ? choice_named(word) : std::nullopt;
  if (!kind) return parse_cell(text, game).map(as_act);
  return parse_choice(*kind, trimmed(text.substr(word.size())), game.rules()).map(as_act);
}

std::optional<ChoiceKind> choice_named(std::string_view word) {
  return named<ChoiceKind>(choice_names, ascii_lower(word));
}

Parsed<OpeningChoice> parse_choice(ChoiceKind kind, std::string_view argument,
                                   const Ruleset& rules) {
  if (kind == ChoiceKind::count) {
    if (const auto count = to_int(argument)) return OpeningChoice::count_of(*count);
    return failure("count needs a number, as in count 2");
  }
  if (kind == ChoiceKind::offer) {
    if (const auto cell = parse_cell(argument, Game(rules))) return OpeningChoice::offer_of(*cell);
    return failure("offer needs one cell, as in offer i7");
  }
  if (argument.empty()) return kind;
  return failure(fmt::format("nothing may follow {}", to_string(kind)));
}

std::optional<std::vector<OpeningChoice>> choices_in(std::string_view text, const Ruleset& rules) {
  const auto take_word = [&text] {
    const auto is_in_word = [](char c) { return is_letter(c) || is_digit(c); };
    const auto* const start = std::ranges::find_if(text, is_in_word);
    const auto* const end = std::find_if_not(start, text.end(), is_in_word);
    text = {end, text.end()};
    return std::string_view(start, end);
  };
  std::vector<OpeningChoice> choices;
  for (std::string_view word; !(word = take_word()).empty();) {
    const auto kind = choice_named(word);
    if (!kind) return std::nullopt;
    const auto choice = parse_choice(*kind, takes_argument(*kind) ? take_word() : "", rules);
    if (!choice) return std::nullopt;
    choices.push_back(*choice);
  }
  return choices;
}

std::string choice_text(const OpeningChoice& choice, const Ruleset& rules) {
  std::string text(to_string(choice.kind));
  if (choice.kind == ChoiceKind::count) text += ' ' + std::to_string(choice.count);
  if (choice.kind == ChoiceKind::offer) text += ' ' + cell_name(choice.cell, rules);
  return text;
}

std::vector<std::string> words_of(std::span<const OpeningChoice> choices, const Ruleset& rules) {
  std::vector<std::string> words;
  for (const OpeningChoice& choice : choices) words.push_back(choice_text(choice, rules));
  return words;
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
  return fmt::format("a cell such as {}{}", cell_name(rules.centre(), rules),
                     has_keypad(rules) ? ", or 1-9" : "");
}

std::string square_text(int side, const Ruleset& rules) {
  const auto [row, col] = rules.centre();
  if (side == 1) return "the centre, " + cell_name({row, col}, rules);
  return fmt::format("the central {0}x{0} square ({1} to {2})", side,
                     cell_name({row + side / 2, col - side / 2}, rules),
                     cell_name({row - side / 2, col + side / 2}, rules));
}

std::string explain(IllegalMove cause, const Act& act, const Game& game) {
  const Ruleset& rules = game.rules();
  const Turn turn = game.turn();
  const auto* const choice = std::get_if<OpeningChoice>(&act);
  const Cell cell = choice != nullptr ? choice->cell : std::get<Cell>(act);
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
      return fmt::format("{} is not a choice that you have now",
                         to_string(std::get<OpeningChoice>(act).kind));
    case IllegalMove::choice_needed:
      if (turn.step == Step::count)
        return fmt::format("the number of offers comes first: count 1 to {}", turn.most_offers);
      return fmt::format("the fifth move must be offered, as in offer {}", name);
    case IllegalMove::outside_square:
      return fmt::format("stone {} must be {} {}", game.plies() + 1, turn.square == 1 ? "on" : "in",
                         square_text(turn.square, rules));
    case IllegalMove::bad_count:
      return fmt::format("the number of offers must be from 1 to {}", turn.most_offers);
    case IllegalMove::repeated_offer:
      if (game.offer_like(cell) == cell) return name + " has been offered already";
      return fmt::format("{} is equivalent to the offer {}: the position is symmetrical", name,
                         cell_name(game.offer_like(cell).value(), rules));
    case IllegalMove::not_offered:
      return fmt::format("{} was not offered: keep one of {}", name,
                         line_text(game.offers(), rules));
    case IllegalMove::game_over: break;
  }
  return std::string(to_string(cause));
}

}  // namespace inarow
