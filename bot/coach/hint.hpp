#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bot/analysis/analyst.hpp"
#include "bot/coach/motive.hpp"

namespace inarow {

struct Hint : Advice {
  Motive motive = Motive::other;
  /// How play may go on, from the move itself; where the motive says enough, nothing.
  std::vector<Cell> line;
  bool in_opening = false;
  /// What to do in place of a move. For an offer, `move` is its cell.
  std::optional<OpeningChoice> choice;
  /// If the choice is an offer: that one and all that are still to be made, best first.
  std::vector<Cell> offers;

  /// Not after a move that wins, nor in an opening, where it is not searched for.
  bool tells_outlook() const { return motive != Motive::win && !in_opening; }
};

/// Of the best moves, the one that is easiest to explain. The game must not be over.
Hint hint_for(Analyst& analyst, const Game& game, search::Budget& budget);

/// "Play b2: it takes the centre. Best play draws."
std::string hint_text(const Hint& hint, const Ruleset& rules);

}  // namespace inarow
