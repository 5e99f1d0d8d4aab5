#pragma once

#include <string>

#include "client/screen/keys.hpp"
#include "common/rules/game.hpp"
#include "common/text/parse.hpp"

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

  Typing(std::string_view run, const Ruleset& rules);

  Kind kind = Kind::words;
  /// Without the steering before it, but for words.
  std::string text;
  /// Enter is meant as a move.
  bool plays = false;
};

/// The cursor on a board, moved by the arrows or by typing a cell's name.
class CellPicker {
 public:
  explicit CellPicker(const Ruleset& rules = {}) : cursor_{rules.height() / 2, rules.width() / 2} {}

  static Choices choices();
  static std::string instructions(const Ruleset& rules);

  /// With gravity, where a disc would land.
  Cell cursor(const Game& game) const;
  void point_at(Cell cell) { cursor_ = cell; }

  /// Each returns whether it has used the key or the action up. `run` is
  /// `ScreenStack::typed_in_a_row`, and `small_commands` are the letters that stand for their
  /// capitals when they come first.
  bool type(Key pressed, std::string_view run, const Game& game, std::string_view small_commands);
  bool act(Action action, const Game& game);

  /// The legal move that has been typed or pointed at, or what is wrong with it.
  Parsed<Cell> take(std::string_view run, const Game& game) const;

 private:
  Cell cursor_;
};

}  // namespace inarow::client
