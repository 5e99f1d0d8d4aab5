#pragma once

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "common/rules/act.hpp"

namespace inarow {

/// What kind of thing the player on turn is asked to do.
enum class Step : std::uint8_t {
  /// Play a stone of their own colour.
  move,
  /// Place a stone of either colour, before the colours are settled.
  place,
  /// Choose a colour: swap, or go on.
  choose,
  /// Name how many fifth moves X must offer.
  count,
  /// Offer a fifth move.
  offer,
  /// Play one of the offers, as X's stone.
  keep,
};

/// These names are printed for scripts: they never change.
inline constexpr std::array<std::string_view, 6> step_names{"move",  "place", "choose",
                                                            "count", "offer", "keep"};

constexpr std::string_view to_string(Step step) {
  return step_names[static_cast<std::size_t>(step)];
}

/// Who acts, and what they may do. The game's `legal_moves` and `choices` list the acts in full.
struct Turn {
  Side actor = Side::a;
  /// The colour of the next stone.
  Side colour = Side::a;
  Step step = Step::move;
  /// What they may do in place of a move.
  std::vector<ChoiceKind> choices;
  /// They may not move, and must make one of the choices.
  bool must_choose = false;
  /// The side of the central square that the stone must be in; 0 for anywhere.
  int square = 0;
  /// How many fifth moves X offers, if it comes to that; 0 while that is still to be named.
  int offer_count = 0;
  /// The highest number that may be named.
  int most_offers = 0;

  bool allows(ChoiceKind kind) const { return std::ranges::count(choices, kind) > 0; }

  bool is_in_square(Cell cell, const Ruleset& rules) const {
    const Cell centre = rules.centre();
    return square == 0 ||
           std::max(std::abs(cell.row - centre.row), std::abs(cell.col - centre.col)) <= square / 2;
  }
};

/// An act, the side that the player who did it now has, and what they had been asked to do.
struct Deed {
  Act act;
  Side by = Side::a;
  Step step = Step::move;
};

}  // namespace inarow
