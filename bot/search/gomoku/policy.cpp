#include "bot/search/gomoku/policy.hpp"

#include "bot/search/gomoku/forced.hpp"

namespace inarow::search::gomoku {
namespace {

Cell recent_cell(const Position& position, int back) {
  const Spot spot = position.recent(back);
  return spot == no_spot ? Cell{-weights::far, -weights::far} : position.geometry().cell(spot);
}

}  // namespace

Trail::Trail(const Position& position)
    : situation_(threatened(position) ? 1 : 0),
      recent_{recent_cell(position, 2), recent_cell(position, 1)} {}

Policy::Policy(Evaluator& evaluator)
    : geometry_(evaluator.position().geometry()),
      impression_(evaluator.impression()),
      sighted_(evaluator.position().near_spots()),
      trail_(evaluator.position()) {}

}  // namespace inarow::search::gomoku
