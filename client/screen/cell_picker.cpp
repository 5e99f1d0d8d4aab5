#include "client/screen/cell_picker.hpp"

#include <algorithm>

#include "common/rules/notation.hpp"
#include "common/text/unicode.hpp"

namespace inarow::client {
namespace {

constexpr std::size_t longest_input = 300;
/// Keys that act at once, and yet stay on the line, since they may begin a cell or a sentence.
constexpr std::u32string_view cursor_keys = U"hjklHV";
/// These stay only so that an Enter straight after them plays nothing.
constexpr std::u32string_view sign_keys = U"?!*%/";

bool is_among(Key pressed, std::u32string_view keys) { return keys.find(pressed) != keys.npos; }
Key key_of(char letter) { return static_cast<unsigned char>(letter); }
bool is_small(Key letter) { return letter >= 'a' && letter <= 'z'; }
bool is_capital(Key letter) { return letter >= 'A' && letter <= 'Z'; }

}  // namespace

bool CellPicker::has_words() const {
  const std::string_view first_word = std::string_view(line_).substr(0, line_.find(' '));
  if (line_.empty() || (line_.size() == 1 && key_of(line_[0]) < 0x80)) return false;
  return std::ranges::none_of(first_word, is_digit);
}

bool CellPicker::steers(char letter) const {
  if (rules_.gravity() && (letter == 'j' || letter == 'k')) return false;
  return is_among(key_of(letter), cursor_keys);
}

bool CellPicker::means_cursor() const {
  return line_.empty() || (line_.size() == 1 && steers(line_[0]));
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

/// Takes off the line the keys that have done their work, if `pressed` shows that they have.
void CellPicker::make_way_for(Key pressed) {
  if (line_.empty()) return;
  const Key first = key_of(line_[0]);
  const bool alone = line_.size() == 1;
  if (alone && is_among(first, sign_keys)) return line_.clear();
  if (pressed < '0' || pressed > '9') {
    const bool acts = is_among(pressed, cursor_keys) || is_among(pressed, sign_keys);
    if (alone && is_among(first, cursor_keys) && (acts || is_capital(pressed))) line_.clear();
    return;
  }
  // Where a move is one digit, a second is a change of mind.
  if (alone && is_digit(line_[0]) && rules_.width() < 10) return line_.clear();
  if (alone && is_among(first, cursor_keys)) {
    line_ = ascii_lower(line_);
    if (rules_.gravity() || !is_column(line_[0])) line_.clear();
    return;
  }
  // Before a cell there may stand a cursor key, or a command and the n that turned it down.
  const bool turned_down = !alone && is_capital(first) && line_[1] == 'n';
  const std::size_t spent = turned_down ? 2 : is_among(first, cursor_keys) ? 1 : 0;
  if (line_.size() == spent || (line_.size() == spent + 1 && is_small(key_of(line_.back()))))
    line_.erase(0, spent);
}

bool CellPicker::type(Key pressed, const Game& game, std::string_view small_commands) {
  if (pressed == key::enter || pressed == key::page_up || pressed == key::page_down) return false;
  if (pressed == ' ' && line_.empty()) return false;
  if (pressed == key::escape) {
    const bool had_text = !line_.empty();
    line_.clear();
    return had_text;
  }
  if (pressed != key::backspace && !is_character(pressed)) {
    // An arrow in the midst of a sentence is meant for the sentence.
    if (has_words() && line_.size() > 2) return true;
    line_.clear();
    return false;
  }
  if (pressed != key::backspace) make_way_for(pressed);
  edit(line_, pressed, longest_input);
  if (line_.empty() || has_words()) return true;
  const char first = line_[0];
  if (line_.size() == 1 && pressed != key::backspace) {
    const bool is_command = is_capital(pressed) || is_among(pressed, sign_keys) ||
                            (!is_column(first) && small_commands.find(first) != line_.npos);
    if (is_command || is_among(pressed, cursor_keys)) return false;
  }
  if (means_cursor()) return true;
  if (is_column(first)) cursor_.col = first - 'a';
  if (const auto cell = parse_cell(line_, game); cell && rules_.contains(*cell)) cursor_ = *cell;
  return true;
}

Parsed<Cell> CellPicker::entered(const Game& game) const {
  const bool names_column = line_.size() == 1 && rules_.gravity() && is_column(line_[0]);
  const bool names_cell =
      !has_words() && line_.find(' ') == line_.npos && std::ranges::any_of(line_, is_digit);
  if (!means_cursor() && !names_column && !names_cell)
    return failure(in_quotes(line_) + " is not a move: use " + move_help(rules_));
  Parsed<Cell> cell = means_cursor() ? cursor(game) : parse_cell(line_, game);
  const auto cause = cell ? game.check(*cell) : std::nullopt;
  return cause ? failure(explain(*cause, *cell, game)) : cell;
}

Parsed<Cell> CellPicker::take(const Game& game) {
  Parsed<Cell> cell = entered(game);
  line_.clear();
  return cell;
}

Screen::Prompt CellPicker::prompt(std::string effect) const {
  if (effect.empty() && line_.size() == 1 && !is_column(line_[0]) && !is_digit(line_[0]))
    return {"Typed:", ""};
  // Up to three characters may yet become a cell.
  const bool is_wrong = effect.empty() && line_.size() > 3;
  return {means_cursor() ? "Cursor:" : is_wrong ? "Not a move:" : "Move:", std::move(effect)};
}

Screen::Prompt CellPicker::prompt(const Game& game) const {
  const auto cell = entered(game);
  return prompt(cell ? "Enter plays " + move_name(*cell, rules_) : "");
}

}  // namespace inarow::client
