#pragma once

#include <string>

#include "client/screen/board_view.hpp"
#include "client/screen/screen_stack.hpp"

namespace inarow::client {

/// The cursor on a board, moved by the arrows, by a click or by a cell's name on the input line.
class CellPicker {
 public:
  /// `on_play` is called for Enter or a click, and should `take` the cell.
  CellPicker(ScreenStack& screens, const Ruleset& rules, Task on_play)
      : screens_(screens), rules_(rules), on_play_(std::move(on_play)) {
    centre();
  }

  /// `verb` is what Enter does.
  Choices choices(std::string verb = "play");
  std::string instructions() const;
  /// The input line has more than one character, and no digit in its first word. Nothing else may
  /// be sent as chat, and this is never a cell.
  bool has_words() const;
  /// The input line is empty, or has only a key that has moved the cursor.
  bool means_cursor() const;
  /// It takes clicks, and shows the cursor while a move is `wanted`.
  BoardOverlay overlay(const Game& game, bool wanted);

  void point_at(Cell cell) { cursor_ = cell; }
  void centre() { point_at(rules_.centre()); }

  /// Edits the input line, and returns whether it has used the key up. `small_commands` are the
  /// letters that stand for their capitals when they come first.
  bool type(Key pressed, const Game& game, std::string_view small_commands);

  /// The legal move that is on the input line or under the cursor, or what is wrong with it.
  Parsed<Cell> entered(const Game& game) const;
  /// The same, and it clears the line.
  Parsed<Cell> take(const Game& game);
  /// For a line on which Enter has that `effect`.
  Screen::Prompt prompt(std::string effect) const;
  Screen::Prompt prompt(const Game& game) const;

 private:
  bool is_column(char letter) const { return letter >= 'a' && letter < 'a' + rules_.width(); }
  bool steers(char letter) const;
  void make_way_for(Key pressed);
  /// With gravity, where a disc would land.
  Cell cursor(const Game& game) const {
    return rules_.gravity() ? game.landing(cursor_.col) : cursor_;
  }

  ScreenStack& screens_;
  std::string& line_ = screens_.input_line();
  Ruleset rules_;
  Task on_play_;
  Cell cursor_;
};

}  // namespace inarow::client
