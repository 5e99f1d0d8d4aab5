#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "bot/search/gomoku/network/weights.hpp"
#include "bot/search/gomoku/position.hpp"

/// What the network is shown of a position.
namespace inarow::search::gomoku {

/// Cells send their messages across a plane with a margin, so that none needs a test for the edge.
namespace plane {
inline constexpr int width = Ruleset::max_side + weights::earshot;
inline constexpr int origin = weights::earshot * (width + 1);
inline constexpr int size = 2 * origin + Ruleset::max_side * width;
/// In the order of `directions`.
inline constexpr std::array<int, direction_count> steps{1, width, width + 1, width - 1};
}  // namespace plane

/// A free cell near a mark.
struct Sighting {
  std::int16_t spot = 0;
  /// On the plane.
  std::int16_t place = 0;
  /// The mover's, then the other side's.
  std::array<Position::Outlook, 2> outlooks;
};

/// Lists them all in `room`.
inline std::span<Sighting> sightings(const Position& position, BySpot<Sighting>& room) {
  const Side mover = position.mover();
  const Side waiter = position.waiter();
  std::size_t count = 0;
  for (const SpotSet near = position.near_spots(); const Spot spot : near) {
    const Cell cell = position.geometry().cell(spot);
    room[count++] = {static_cast<std::int16_t>(spot),
                     static_cast<std::int16_t>(plane::origin + cell.row * plane::width + cell.col),
                     {position.outlook(mover, spot), position.outlook(waiter, spot)}};
  }
  return std::span(room).first(count);
}

inline weights::Regime regime_of(const Ruleset& rules, Side mover) {
  using enum weights::Regime;
  if (rules.renju()) return mover == Side::a ? renju_x : renju_o;
  return rules.caro() ? caro : plain;
}

}  // namespace inarow::search::gomoku
