#include "bot/tools/gomoku/example.hpp"

#include <algorithm>

#include "bot/search/gomoku/forced.hpp"

namespace inarow::search::gomoku::tuning {
namespace {

/// The top left cell of a square that holds all the spots near a mark, if there is one.
std::optional<Cell> corner_of(const Position& position) {
  const Ruleset& rules = position.rules();
  Cell first{std::max(rules.height() - Example::side, 0),
             std::max(rules.width() - Example::side, 0)};
  Cell last;
  for (const SpotSet near = position.near_spots(); const Spot spot : near) {
    const Cell cell = position.geometry().cell(spot);
    first = {std::min(first.row, cell.row), std::min(first.col, cell.col)};
    last = {std::max(last.row, cell.row), std::max(last.col, cell.col)};
  }
  if (std::max(last.row - first.row, last.col - first.col) >= Example::side) return std::nullopt;
  return first;
}

}  // namespace

std::optional<Example> Example::of(const Position& position, Spot best_move) {
  const auto corner = corner_of(position);
  if (!corner) return std::nullopt;
  Example example{.regime = regime_of(position.rules(), position.mover())};

  BySpot<Content> contents{};
  const SpotSet near = position.near_spots();
  const SpotSet moves = sensible_moves(position);
  for (const Spot spot : near) {
    contents[spot] = moves.contains(spot) ? Content::candidate : Content::sighted;
  }
  for (int back = 1; back <= position.plies(); ++back) {
    contents[position.recent(back)] = back % 2 == 0 ? Content::movers_mark : Content::waiters_mark;
  }

  example.contents.fill(Content::off_the_board);
  for (int row = -margin; row < side + margin; ++row) {
    for (int col = -margin; col < side + margin; ++col) {
      const Cell cell{corner->row + row, corner->col + col};
      if (!position.rules().contains(cell)) continue;
      const Spot spot = position.geometry().spot(cell);
      example.contents[(row + margin) * side_with_margins + col + margin] = contents[spot];
      if (std::min(row, col) < 0 || std::max(row, col) >= side) continue;
      const int index = row * side + col;
      example.crossings[0][index] = position.outlook(position.mover(), spot).crossing;
      example.crossings[1][index] = position.outlook(position.waiter(), spot).crossing;
      if (spot == best_move && contents[spot] == Content::candidate) {
        example.best = static_cast<std::int16_t>(index);
      }
    }
  }
  return example;
}

}  // namespace inarow::search::gomoku::tuning
