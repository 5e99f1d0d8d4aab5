#pragma once

#include "common/rules/act.hpp"

namespace inarow {

/// What kind of thing the player on turn is asked to do.
enum class Step : std::uint8_t {
  /// Play a stone of their own colour.
  move,
  /// Place a stone of either colour, before the colours are settled.
  place,
  /// Choose a colour, or make another of the opening's choices.
  choose,
};

/// Who acts, and what they may do. The cells that are open to them are the game's `legal_moves`.
struct Turn {
  Side actor = Side::a;
  /// The colour of the next stone.
  Side colour = Side::a;
  Step step = Step::move;
  /// What they may do in place of a move.
  std::span<const OpeningChoice> choices;
};

/// An act, the side that the player who did it now has, and what they had been asked to do.
struct Deed {
  Act act;
  Side by = Side::a;
  Step step = Step::move;
};

}  // namespace inarow
