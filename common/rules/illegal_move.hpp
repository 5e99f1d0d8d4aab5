#pragma once

#include <cstdint>
#include <string_view>

namespace inarow {

enum class IllegalMove : std::uint8_t {
  game_over,
  off_board,
  occupied,
  column_full,
  /// With gravity: a free cell that is not the lowest of its column.
  floating,
  // Renju's fouls.
  overline,
  double_four,
  double_three,
  // The rest are the opening rule's.
  no_such_choice,
  /// A stone, where a choice must be made.
  choice_needed,
  outside_square,
  bad_count,
  /// An offer that has been made, or is equivalent to one.
  repeated_offer,
  /// A fifth stone that is none of the offers.
  not_offered,
};

constexpr bool breaks_the_opening(IllegalMove cause) {
  return cause >= IllegalMove::no_such_choice;
}

/// The cause in words: "the cell is taken".
constexpr std::string_view to_string(IllegalMove cause) {
  switch (cause) {
    case IllegalMove::game_over: return "the game is already over";
    case IllegalMove::off_board: return "the cell is off the board";
    case IllegalMove::occupied: return "the cell is taken";
    case IllegalMove::column_full: return "the column is full";
    case IllegalMove::overline: return "Renju forbids X an overline";
    case IllegalMove::double_four: return "Renju forbids X a double four";
    case IllegalMove::double_three: return "Renju forbids X a double three";
    case IllegalMove::no_such_choice: return "there is no such choice now";
    case IllegalMove::choice_needed: return "the opening needs a choice first";
    case IllegalMove::outside_square: return "the cell is outside the opening's central square";
    case IllegalMove::bad_count: return "the opening does not allow that number of offers";
    case IllegalMove::repeated_offer: return "that repeats an earlier offer";
    case IllegalMove::not_offered: return "the cell is none of the offers";
    case IllegalMove::floating: break;
  }
  return "a disc would fall past that cell";
}

}  // namespace inarow
