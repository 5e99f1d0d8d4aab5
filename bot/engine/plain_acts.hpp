#pragma once

#include <vector>

#include "common/rules/game.hpp"

/// Takes a program that only knows how to answer with a cell through any opening. It never swaps.
namespace inarow::engine {

/// The cells that a program may answer with, of which a game in play always has some. They are the
/// legal moves; or where no stone may be played, the cells that may be offered, or else all free
/// cells.
std::vector<Cell> answerable_cells(const Game& game);

/// What one of those stands for: a stone, an offer, or the usual number of offers. The game refuses
/// what any other cell stands for, with the cause.
Act act_for(Cell answer, const Game& game);

/// The legal acts that come closest to the move of an engine that knows nothing of the opening: the
/// nearest stone, or all the offers still to be made, starting with that move. A move that the
/// board itself refuses is left as it is.
std::vector<Act> acts_nearest_to(Cell move, const Game& game);

/// Whether such an engine's move could change what is done at this step.
bool takes_advice(const Game& game);

/// What is done at this step of an opening when nobody has been asked. Stones and offers go close
/// to the other stones, and the offer that is kept is the furthest from them.
std::vector<Act> unadvised_acts(const Game& game);

}  // namespace inarow::engine
