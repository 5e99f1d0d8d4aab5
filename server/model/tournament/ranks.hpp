#pragma once

#include <algorithm>
#include <functional>
#include <utility>
#include <vector>

namespace inarow::server {

struct Ranked {
  int index = 0;
  /// From 1.
  int rank = 0;
};

/// The lines, by their `merit` and the least first. Those of equal merit share a rank, and come in
/// order of `precedence` and then as they were given.
template <class Line>
std::vector<Ranked> ranked(const std::vector<Line>& lines, auto merit, auto precedence) {
  std::vector<Ranked> order(lines.size());
  for (int index = 0; Ranked & each : order) each.index = index++;
  std::ranges::stable_sort(order, {}, [&](Ranked each) {
    return std::pair(merit(lines[each.index]), std::invoke(precedence, lines[each.index]));
  });
  for (int place = 0; place < std::ssize(order); ++place) {
    const bool shares =
        place > 0 && merit(lines[order[place].index]) == merit(lines[order[place - 1].index]);
    order[place].rank = shares ? order[place - 1].rank : place + 1;
  }
  return order;
}

}  // namespace inarow::server
