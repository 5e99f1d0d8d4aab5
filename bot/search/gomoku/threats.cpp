#include "bot/search/gomoku/threats.hpp"

#include <algorithm>

namespace inarow::search::gomoku {
namespace {

/// Whether the mover's four at `move` leaves another in the same line once it is blocked, as the
/// star does in `..XX*.X`. No shape shows this.
bool leaves_four_in_line(const Position& position, Spot move) {
  const Side mover = position.mover();
  const Geometry& geometry = position.geometry();
  const int reach = position.rules().k() - 1;
  for (int direction = 0; direction < direction_count; ++direction) {
    if (position.shape(mover, move, direction) != Shape::four) continue;
    const auto [line, bit] = geometry.place(move, direction);
    for (int distance = -reach; distance <= reach; ++distance) {
      if (distance == 0 || (geometry.extent(line) >> (bit + distance) & 1U) == 0) continue;
      const Spot at = move + distance * geometry.step(direction);
      if (!position.free_spots().contains(at)) continue;
      if (position.shape(mover, at, direction) < Shape::four) continue;
      const Shape left = position.shape_if_blocked(mover, move, direction, distance);
      if (left < Shape::four) return left >= Shape::three;
    }
  }
  return false;
}

/// Whether another four is likely to follow the mover's four at `move`. Most lead nowhere, and this
/// sees that without playing them. It overlooks a four that the block forces.
bool leads_on(const Position& position, Spot move) {
  const Profile profile = position.profile(position.mover(), move);
  const Shape across = Profiles::all().shapes(profile.index())[1];
  if (across >= Shape::three || leaves_four_in_line(position, move)) return true;
  // The move and its block are two of these.
  return across >= Shape::open_two &&
         (fours(position) & position.geometry().in_line_with(move)).size() > 2;
}

}  // namespace

std::optional<ThreatSearch::Win> ThreatSearch::find(int threes, int nodes) {
  nodes_left_ = nodes;
  // A copy, because the position's own set changes as moves are tried.
  const SpotSet anywhere = position_.free_spots();
  return attack(threes, anywhere);
}

std::optional<ThreatSearch::Win> ThreatSearch::attack(int threes, const SpotSet& area) {
  if (const auto score = evident_score(position_, 0)) {
    if (!is_win(*score)) return std::nullopt;
    return Win{sensible_moves(position_).first(), plies_to_end(*score)};
  }
  const Side mover = position_.mover();
  if (must_block(position_)) {
    const Spot block = blocks(position_).first();
    const bool keeps_pressing = position_.profile(mover, block).threat() >= Threat::four ||
                                (threes > 0 && position_.can_make(mover, Threat::open_four));
    if (!keeps_pressing) return std::nullopt;
    return attack_with(block, threes, area | position_.geometry().in_line_with(block));
  }
  // A four that leads nowhere is worth a try only where its block may be forbidden.
  const bool may_trap = position_.rules().renju() && mover == Side::b;
  for (const Threat threat : {Threat::four_three, Threat::four_plus, Threat::four,
                              Threat::double_three, Threat::three_plus}) {
    const int threes_left = threat < Threat::four ? threes - 1 : threes;
    if (threat < Threat::four && (threes == 0 || threatened(position_))) break;
    if (!position_.can_make(mover, threat)) continue;
    const bool must_lead_on = !may_trap && (threes == 0 || threat == Threat::four);
    // Each threat must build on the one before, or unrelated ones would be tried in every order.
    for (const Spot move : position_.spots(mover, threat) & area) {
      if (must_lead_on && !leads_on(position_, move)) continue;
      if (position_.forbidden(mover, move)) continue;
      const SpotSet& next_area = position_.geometry().in_line_with(move);
      if (const auto win = attack_with(move, threes_left, next_area)) return win;
    }
  }
  return std::nullopt;
}

std::optional<ThreatSearch::Win> ThreatSearch::attack_with(Spot move, int threes,
                                                           const SpotSet& next_area) {
  if (--nodes_left_ < 0 || !meter_.spend()) return std::nullopt;
  position_.play(move);
  const auto plies = defend(threes, next_area);
  position_.undo();
  if (!plies) return std::nullopt;
  return Win{move, *plies + 1};
}

std::optional<int> ThreatSearch::defend(int threes, const SpotSet& area) {
  if (const auto score = evident_score(position_, 0)) {
    if (!is_loss(*score)) return std::nullopt;
    return plies_to_end(*score);
  }
  const bool forced = must_block(position_);
  if (!forced && !threatened(position_)) return std::nullopt;
  int longest = forced ? 2 : 4;
  for (const Spot move : forced ? blocks(position_) : defences(position_)) {
    position_.play(move);
    const auto win = attack(threes, area);
    position_.undo();
    if (!win) return std::nullopt;
    longest = std::max(longest, win->plies + 1);
  }
  return longest;
}

}  // namespace inarow::search::gomoku
