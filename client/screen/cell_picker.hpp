#pragma once

#include <string>

#include "client/screen/board_view.hpp"
#include "client/screen/screen_stack.hpp"

namespace inarow::client {

/// What the characters that were typed in a row at a board amount to. It is judged by all of them,
/// so that no part of a sentence is taken for a move or a command.
struct Typing {
  enum class Kind : std::uint8_t {
    /// Nothing, or only keys that steer the cursor or show something.
    steering,
    /// The name of a cell, or the start of one.
    cell,
    /// A capital, which is a command if there is such a one.
    capital,
    words,
  };

  Kind kind = Kind::words;
  /// Without the steering before it, but for words.
  std::string text;
  /// Enter is meant as a move.
  bool plays = false;
};

Typing typing_of(std::string_view run, const Ruleset& rules);

/// The cursor on a board, moved by the arrows, by a click or by typing a cell's name.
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
  Typing typing() const { return typing_of(screens_.typed_in_a_row(), rules_); }
  /// It takes clicks, and shows the cursor while a move is `wanted`.
  BoardOverlay overlay(const Game& game, bool wanted);

  void point_at(Cell cell) { cursor_ = cell; }
  void centre() { point_at(rules_.centre()); }

  /// Returns whether it has used the key up. `small_commands` are the letters that stand for their
  /// capitals when they come first.
  bool type(Key pressed, const Game& game, std::string_view small_commands);

  /// The legal move that has been typed or pointed at, or what is wrong with it.
  Parsed<Cell> take(const Game& game);

 private:
  /// With gravity, where a disc would land.
  Cell cursor(const Game& game) const {
    return rules_.gravity() ? game.landing(cursor_.col) : cursor_;
  }

  ScreenStack& screens_;
  Ruleset rules_;
  Task on_play_;
  Cell cursor_;
};

}  // namespace inarow::client
