#pragma once

#include <string>

#include "bot/analysis/analyst.hpp"
#include "bot/coach/motive.hpp"

namespace inarow {

struct Hint : Advice {
  Motive motive = Motive::other;
  /// How play may go on, from the move itself; where the motive says enough, nothing.
  std::vector<Cell> line;

  /// Not after a move that wins, nor in an opening, where it is not searched for.
  bool tells_outlook() const { return motive != Motive::win && motive < Motive::even_opening; }
};

/// Of the best moves, the one that is easiest to explain. The game must not be over.
Hint hint_for(Analyst& analyst, const Game& game, search::Budget& budget);

/// "Play b2: it takes the centre. Best play draws."
std::string hint_text(const Hint& hint, const Ruleset& rules);

}  // namespace inarow
