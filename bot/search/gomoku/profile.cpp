#include "bot/search/gomoku/profile.hpp"

#include <algorithm>

namespace inarow::search::gomoku {
namespace {

Threat threat_of(Shape best, Shape second) {
  if (best == Shape::five) return Threat::five;
  if (best == Shape::open_four || second == Shape::four) return Threat::open_four;
  if (best == Shape::four) {
    if (second >= Shape::open_three) return Threat::four_three;
    return second >= Shape::open_two ? Threat::four_plus : Threat::four;
  }
  if (second >= Shape::open_three) return Threat::double_three;
  return best >= Shape::open_three && second >= Shape::open_two ? Threat::three_plus : Threat::none;
}

}  // namespace

const Profiles& Profiles::all() {
  static const Profiles profiles;
  return profiles;
}

Profiles::Profiles() {
  const auto shape = [](int rank) { return static_cast<Shape>(rank); };
  for (int a = 0; a < shape_count; ++a) {
    for (int b = 0; b <= a; ++b) {
      for (int c = 0; c <= b; ++c) {
        for (int d = 0; d <= c; ++d) add({shape(a), shape(b), shape(c), shape(d)});
      }
    }
  }
}

void Profiles::add(SortedShapes shapes) {
  const Profile profile(static_cast<int>(shapes_.size()), threat_of(shapes[0], shapes[1]));
  shapes_.push_back(shapes);
  do {
    Crossing crossing;
    for (int direction = 0; direction < direction_count; ++direction) {
      crossing = crossing.with(direction, shapes[direction]);
    }
    by_crossing_[crossing.bits()] = profile;
  } while (std::ranges::prev_permutation(shapes).found);
}

}  // namespace inarow::search::gomoku
