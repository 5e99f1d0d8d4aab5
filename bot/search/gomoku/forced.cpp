#include "bot/search/gomoku/forced.hpp"

namespace inarow::search::gomoku {
namespace {

/// Where a mark can stop `side` from making a shape of `least` or better at `spot`: there, or on a
/// spot that would complete such a shape. Playing that spot first would make one too, which gives
/// it away. Under Caro, a mark that shuts the line in will also do.
SpotSet blocks_of(const Position& position, Side side, Spot spot, Shape least) {
  const Geometry& geometry = position.geometry();
  const bool caro = position.rules().caro();
  const int reach = position.rules().k() - (caro ? 0 : 1);
  SpotSet found;
  found.insert(spot);
  for (int direction = 0; direction < direction_count; ++direction) {
    const Shape shape = position.shape(side, spot, direction);
    if (shape < least) continue;
    const auto [line, bit] = geometry.place(spot, direction);
    for (int distance = -reach; distance <= reach; ++distance) {
      if (distance == 0 || (geometry.extent(line) >> (bit + distance) & 1U) == 0) continue;
      const Spot at = spot + distance * geometry.step(direction);
      if (!position.free_spots().contains(at)) continue;
      if (caro ? position.shape_if_blocked(side, spot, direction, distance) < shape
               : position.shape(side, at, direction) >= least) {
        found.insert(at);
      }
    }
  }
  return found;
}

int count_shapes(const Position& position, Side side, Spot spot, Shape least) {
  int count = 0;
  for (int direction = 0; direction < direction_count; ++direction) {
    count += position.shape(side, spot, direction) >= least ? 1 : 0;
  }
  return count;
}

}  // namespace

SpotSet allowed(const Position& position, SpotSet spots) {
  if (!position.rules().renju()) return spots;
  for (const SpotSet all = spots; const Spot spot : all) {
    if (position.forbidden(position.mover(), spot)) spots.erase(spot);
  }
  return spots;
}

SpotSet open_fours_against(const Position& position) {
  const Side waiter = position.waiter();
  SpotSet spots = position.spots(waiter, Threat::open_four);
  if (!position.rules().renju() || waiter == Side::b) return spots;
  for (const Spot spot : position.spots(waiter, Threat::open_four)) {
    // With two threes beside the four, a far stone of O's could make a false three real.
    if (position.forbidden(waiter, spot) ||
        count_shapes(position, waiter, spot, Shape::open_three) > 2) {
      spots.erase(spot);
    }
  }
  return spots;
}

SpotSet blocks(const Position& position) {
  const Side waiter = position.waiter();
  const SpotSet& fives = position.spots(waiter, Threat::five);
  if (!position.rules().caro()) {
    return position.count(waiter, Threat::five) == 1 ? allowed(position, fives) : SpotSet();
  }
  SpotSet moves = position.free_spots();
  for (const Spot spot : fives) {
    // A mark beside one line leaves any other through the same spot as it is.
    SpotSet stops;
    stops.insert(spot);
    if (count_shapes(position, waiter, spot, Shape::five) == 1) {
      stops = blocks_of(position, waiter, spot, Shape::five);
    }
    moves = moves & stops;
  }
  return moves;
}

SpotSet defences(const Position& position) {
  SpotSet moves = position.free_spots();
  for (const SpotSet threats = open_fours_against(position); const Spot spot : threats) {
    moves = moves & blocks_of(position, position.waiter(), spot, Shape::four);
  }
  return allowed(position, moves | fours(position));
}

SpotSet sensible_moves(const Position& position) {
  const Side mover = position.mover();
  const Side waiter = position.waiter();
  if (position.can_make(mover, Threat::five)) return position.spots(mover, Threat::five);
  if (must_block(position)) {
    const SpotSet moves = blocks(position);
    return moves.empty() ? position.spots(waiter, Threat::five) : moves;
  }
  if (position.can_make(mover, Threat::open_four)) {
    const SpotSet wins = allowed(position, position.spots(mover, Threat::open_four));
    if (!wins.empty()) return wins;
  }
  if (threatened(position)) {
    const SpotSet moves = defences(position);
    return moves.empty() ? position.spots(waiter, Threat::open_four) : moves;
  }
  const SpotSet near = position.near_spots();
  return near.empty() ? position.free_spots() : near;
}

}  // namespace inarow::search::gomoku
