#include "client/screen/cell_picker.hpp"

#include <algorithm>
#include <utility>

#include "common/rules/notation.hpp"

namespace inarow::client {
namespace {

constexpr std::string_view harmless_commands = "nqrstuvwy";

bool is_one_of(std::string_view letters, char letter) {
  return letters.find(letter) != letters.npos;
}

}  // namespace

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

void CellPicker::point_at(Cell cell) {
  cursor_ = cell;
  typed_.clear();
}

bool CellPicker::type(Key pressed, const Game& game) {
  const Ruleset& rules = game.rules();
  const char letter_before = std::exchange(steering_letter_, 0);
  const char character = pressed < 0x80 ? static_cast<char>(pressed) : '\0';
  if (character >= 'a' && character <= 'z') {
    const bool is_column = character < 'a' + rules.width();
    if (is_one_of("hjkl", character)) {
      if (is_column && !rules.gravity()) steering_letter_ = character;
      return false;
    }
    // Any other letter is a slip, which must neither play another cell nor end the game.
    if (!is_column && is_one_of(harmless_commands, character)) return false;
    typed_ = character;
    if (is_column) cursor_.col = character - 'a';
    return true;
  }
  if (is_digit(character)) {
    if (letter_before != 0) typed_ = letter_before;
    // Where a move is one digit, a second is a change of mind.
    const bool one_digit = rules.width() < 10 && !typed_.empty() && is_digit(typed_[0]);
    if (one_digit || typed_.size() == 3) typed_.clear();
    typed_ += character;
  } else if (!typed_.empty() && (pressed == key::backspace || pressed == key::escape)) {
    typed_.resize(pressed == key::escape ? 0 : typed_.size() - 1);
  } else {
    return false;
  }
  if (const auto cell = parse_cell(typed_, game); cell && rules.contains(*cell)) cursor_ = *cell;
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

Parsed<Cell> CellPicker::take(const Game& game) {
  const std::string typed = std::exchange(typed_, {});
  Parsed<Cell> cell = typed.empty() ? cursor(game) : parse_cell(typed, game);
  const auto cause = cell ? game.check(*cell) : std::nullopt;
  return cause ? failure(explain(*cause, *cell, game.rules())) : cell;
}

}  // namespace inarow::client
