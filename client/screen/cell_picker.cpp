#include "client/screen/cell_picker.hpp"

#include <algorithm>

#include "common/rules/notation.hpp"
#include "common/text/unicode.hpp"

namespace inarow::client {
namespace {

/// A small v is left out, as the first letter of too many words.
constexpr std::string_view steering_keys = "hjklHV";
constexpr std::string_view passing_keys = "hjklHV?!*";

bool is_small(char letter) { return letter >= 'a' && letter <= 'z'; }
bool is_capital(char letter) { return letter >= 'A' && letter <= 'Z'; }
bool is_column(char letter, const Ruleset& rules) {
  return is_small(letter) && letter < 'a' + rules.width();
}

}  // namespace

Typing::Typing(std::string_view run, const Ruleset& rules) {
  // Space plays only by itself: after a letter it ends a word.
  if (run == " ") run = {};
  // A command, a no to its question, and then a cell.
  if (run.size() > 2 && is_capital(run[0]) && run[1] == 'n' && is_digit(run.back()))
    run.remove_prefix(2);
  const std::size_t lead = std::min(run.find_first_not_of(passing_keys), run.size());
  text = run.substr(lead);
  const bool named = !text.empty() && (is_small(text[0]) || is_capital(text[0]));
  const std::string_view number = std::string_view(text).substr(named ? 1 : 0);
  if (text.empty()) {
    kind = Kind::steering;
    plays = run.find_first_not_of(steering_keys) == run.npos &&
            (!rules.gravity() || run.find_first_of("jk") == run.npos);
  } else if (number.empty()) {
    kind = is_capital(text[0]) ? Kind::capital : Kind::cell;
    plays = kind == Kind::cell && lead == 0 && rules.gravity() && is_column(text[0], rules);
  } else if (std::ranges::all_of(number, is_digit)) {
    kind = Kind::cell;
    plays = true;
    // A digit shows that the h, j, k or l before it was meant as a column.
    const char before =
        lead > 0 && !named && !rules.gravity() ? ascii_lower(run.substr(lead - 1, 1))[0] : ' ';
    if (is_column(before, rules)) {
      text.insert(0, 1, before);
    } else if (!named && rules.width() < 10) {
      // Where a move is one digit, a second is a change of mind.
      text = text.back();
    }
  } else {
    text = run;
  }
}

Choices CellPicker::choices() {
  return {{Action::left, "move", "←↑↓→"},
          {Action::right},
          {Action::up},
          {Action::down},
          {Action::choose, "play"}};
}

std::string CellPicker::instructions(const Ruleset& rules) {
  return "Move with the arrows or hjkl, or type " + move_help(rules) +
         ", and press Enter; or click. The last move is in (parentheses), a winning line in "
         "[brackets]" +
         (rules.renju() ? ", and a forbidden cell is #" : "") + ". Commands are capital letters.";
}

Cell CellPicker::cursor(const Game& game) const {
  return game.rules().gravity() ? game.landing(cursor_.col) : cursor_;
}

bool CellPicker::type(Key pressed, std::string_view run, const Game& game,
                      std::string_view small_commands) {
  const Ruleset& rules = game.rules();
  const Typing typing(run, rules);
  if (pressed == key::escape) return typing.kind != Typing::Kind::steering;
  // An arrow in the midst of a sentence is meant for the sentence.
  if (pressed != key::backspace && !is_character(pressed))
    return pressed != key::enter && typing.kind == Typing::Kind::words && run.size() > 2;
  if (typing.kind == Typing::Kind::words) return true;
  if (typing.kind != Typing::Kind::cell) return false;
  const char first = typing.text[0];
  if (run.size() == 1 && !is_column(first, rules) && small_commands.find(first) != run.npos)
    return false;
  if (is_column(first, rules)) cursor_.col = first - 'a';
  if (const auto cell = parse_cell(typing.text, game); cell && rules.contains(*cell))
    cursor_ = *cell;
  return true;
}

bool CellPicker::act(Action action, const Game& game) {
  const int down = (action == Action::down) - (action == Action::up);
  const int right = (action == Action::right) - (action == Action::left);
  if (down == 0 && right == 0) return false;
  point_at({std::clamp(cursor_.row + down, 0, game.rules().height() - 1),
            std::clamp(cursor_.col + right, 0, game.rules().width() - 1)});
  return true;
}

Parsed<Cell> CellPicker::take(std::string_view run, const Game& game) const {
  const Typing typing(run, game.rules());
  if (!typing.plays)
    return failure(in_quotes(run) + " is not a move: use " + move_help(game.rules()));
  Parsed<Cell> cell = typing.text.empty() ? cursor(game) : parse_cell(typing.text, game);
  const auto cause = cell ? game.check(*cell) : std::nullopt;
  return cause ? failure(explain(*cause, *cell, game.rules())) : cell;
}

}  // namespace inarow::client
