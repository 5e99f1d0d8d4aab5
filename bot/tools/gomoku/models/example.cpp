#include "bot/tools/gomoku/models/example.hpp"

#include <algorithm>

#include "bot/search/gomoku/forced.hpp"

namespace inarow::search::gomoku::tuning {

Example::Example(const Position& position, float expected_score, Spot best)
    : regime(regime_of(position.rules(), position.mover())),
      trail(position),
      target(std::clamp(expected_score, 0.002F, 0.998F)) {
  BySpot<Sighting> room;
  const std::span<Sighting> all = sightings(position, room);
  const SpotSet moves = sensible_moves(position);
  const auto others =
      std::ranges::partition(all, [&](const Sighting& cell) { return moves.contains(cell.spot); });
  const auto found = std::ranges::find(all.begin(), others.begin(), best, &Sighting::spot);
  if (found != others.begin()) {
    std::iter_swap(found, all.begin());
    choices = all.size() - others.size();
  }
  cells.assign(all.begin(), all.end());
}

}  // namespace inarow::search::gomoku::tuning
