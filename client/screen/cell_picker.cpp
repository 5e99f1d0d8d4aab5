#include "client/screen/cell_picker.hpp"

#include <algorithm>

#include "common/rules/notation.hpp"
#include "common/text/unicode.hpp"

namespace inarow::client {
namespace {

/// The keys that steer the cursor or show something. A small v begins too many words to be one.
constexpr std::string_view passing_keys = "hjklHV?!*";

bool is_small(char letter) { return letter >= 'a' && letter <= 'z'; }
bool is_capital(char letter) { return letter >= 'A' && letter <= 'Z'; }
bool is_column(char letter, const Ruleset& rules) {
  return is_small(letter) && letter < 'a' + rules.width();
}

/// The cell that `digits` name, which came straight after the keys in `before`.
std::string numbered_cell(std::string_view before, const std::string& digits,
                          const Ruleset& rules) {
  // A digit shows that the h, j, k or l before it was meant as a column.
  const char last = before.empty() ? ' ' : ascii_lower(before).back();
  if (!rules.gravity() && is_column(last, rules)) return last + digits;
  // Where a move is one digit, a second is a change of mind.
  return rules.width() < 10 ? digits.substr(digits.size() - 1) : digits;
}

}  // namespace

Typing typing_of(std::string_view run, const Ruleset& rules) {
  using enum Typing::Kind;
  // Space plays only by itself: after a letter it ends a word.
  if (run == " ") run = {};
  // A command, a no to its question, and then a cell.
  if (run.size() > 2 && is_capital(run[0]) && run[1] == 'n' && is_digit(run.back()))
    run.remove_prefix(2);
  // A move is any passing keys, then a letter, digits, both or neither.
  const std::string_view before = run.substr(0, run.find_first_not_of(passing_keys));
  const std::string rest(run.substr(before.size()));
  if (rest.empty())
    return {steering, "", run.find_first_not_of(rules.gravity() ? "hlHV" : "hjklHV") == run.npos};
  const bool named = is_small(rest[0]) || is_capital(rest[0]);
  if (!std::ranges::all_of(rest.substr(named ? 1 : 0), is_digit)) return {words, std::string(run)};
  if (!named) return {cell, numbered_cell(before, rest, rules), true};
  if (rest.size() > 1) return {cell, rest, true};
  if (is_capital(rest[0])) return {capital, rest};
  return {cell, rest, before.empty() && rules.gravity() && is_column(rest[0], rules)};
}

Choices CellPicker::choices(std::string verb) {
  const auto steer = [this](int down, int right) {
    return [=, this] {
      point_at({std::clamp(cursor_.row + down, 0, rules_.height() - 1),
                std::clamp(cursor_.col + right, 0, rules_.width() - 1)});
    };
  };
  Choices all = amid_typing({{action::left, steer(0, -1), "move", "←↑↓→"},
                             {action::right, steer(0, 1)},
                             {action::up, steer(-1, 0)},
                             {action::down, steer(1, 0)}});
  all.push_back({action::choose, on_play_, std::move(verb)});
  return all;
}

std::string CellPicker::instructions() const {
  return "Move with the arrows or hjkl, or type " + move_help(rules_) +
         ", and press Enter; or click. The last move is in (parentheses), a winning line in "
         "[brackets]" +
         (rules_.renju() ? ", and a forbidden cell is #" : "") + ". Commands are capital letters.";
}

BoardOverlay CellPicker::overlay(const Game& game, bool wanted) {
  return {.cursor = wanted ? std::optional(cursor(game)) : std::nullopt,
          .on_click = [this](Cell cell) {
            point_at(cell);
            on_play_();
          }};
}

bool CellPicker::type(Key pressed, const Game& game, std::string_view small_commands) {
  const std::string& run = screens_.typed_in_a_row();
  const Typing typed = typing();
  if (pressed == key::escape) return typed.kind != Typing::Kind::steering;
  // An arrow in the midst of a sentence is meant for the sentence.
  if (pressed != key::backspace && !is_character(pressed))
    return pressed != key::enter && typed.kind == Typing::Kind::words && run.size() > 2;
  if (typed.kind == Typing::Kind::words) return true;
  if (typed.kind != Typing::Kind::cell) return false;
  const char first = typed.text[0];
  if (run.size() == 1 && !is_column(first, rules_) && small_commands.find(first) != run.npos)
    return false;
  if (is_column(first, rules_)) cursor_.col = first - 'a';
  if (const auto cell = parse_cell(typed.text, game); cell && rules_.contains(*cell))
    cursor_ = *cell;
  return true;
}

Parsed<Cell> CellPicker::take(const Game& game) {
  const Typing typed = typing();
  const std::string run = screens_.typed_in_a_row();
  screens_.forget_typing();
  if (!typed.plays) return failure(in_quotes(run) + " is not a move: use " + move_help(rules_));
  Parsed<Cell> cell = typed.text.empty() ? cursor(game) : parse_cell(typed.text, game);
  const auto cause = cell ? game.check(*cell) : std::nullopt;
  return cause ? failure(explain(*cause, *cell, game)) : cell;
}

}  // namespace inarow::client
