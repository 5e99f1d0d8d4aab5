#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "bot/coach/hint.hpp"
#include "client/screen/cell_picker.hpp"

namespace inarow::client {

/// Turns keys and clicks into the acts of an opening rule. A cell that is picked becomes a stone or
/// an offer, as the step asks.
class OpeningControls {
 public:
  using Send = std::function<void(const Parsed<Act>&)>;
  /// Asks the question, and on a yes sends the choice.
  using Confirm = std::function<void(const std::string&, ChoiceKind)>;

  /// `game` gives the position as it is whenever it is called.
  OpeningControls(ScreenStack& screens, CellPicker& picker, std::function<const Game&()> game,
                  Send send, Confirm confirm)
      : screens_(screens),
        picker_(picker),
        game_(std::move(game)),
        send_(std::move(send)),
        confirm_(std::move(confirm)) {}

  /// For the player on turn: the step's keys, and then the cursor's.
  Choices choices();
  /// For the player on turn: how to act, and any numbers to choose from.
  void draw(Canvas& canvas, Rect& panel);
  /// What Enter, or a click on the board, means. It clears the input line.
  Parsed<Act> take();
  /// "Enter plays h8"; empty if Enter would be refused.
  std::string effect_of_enter() const;
  /// The choice that has been spelt out as in line mode, if one has.
  std::optional<Act> typed_choice() const;
  /// Call it when the position has changed.
  void follow_position();
  /// Leaves only Enter to be pressed, for a hinted cell or number.
  void point_at(const Hint& hint);
  /// The opening's marks, and a * on each hinted offer that is still to be made.
  BoardOverlay::Notes notes() const;
  /// What the opening's marks mean.
  std::string legend() const;

 private:
  Turn turn() const { return game_().turn(); }
  /// A cell that is picked now is offered, and not played.
  bool offers() const;
  /// The central square does not bind a player who has turned to offers.
  bool shows_marks() const { return turn().square == 0 || !offers(); }
  int count() const;
  /// The cell, offer or spelt-out choice that is on the input line or under the cursor.
  Parsed<Act> picked() const;
  /// That, or at the step for it, the number of offers.
  Parsed<Act> entered() const;
  Choices count_choices();
  Choice confirmed(const Action& action, ChoiceKind kind, std::string label, std::string question);
  void point_at_next_offer();
  std::string how_text() const;

  ScreenStack& screens_;
  CellPicker& picker_;
  std::function<const Game&()> game_;
  Send send_;
  Confirm confirm_;
  /// Where the step allows a stone or offers, the player has turned to offers.
  bool wants_to_offer_ = false;
  std::vector<Cell> hinted_offers_;
  int count_ = 2;
  std::size_t next_offer_ = 0;
};

}  // namespace inarow::client
