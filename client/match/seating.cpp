#include "client/match/seating.hpp"

#include <algorithm>

namespace inarow::client {
namespace {

int meetings_with(const Seating& seating, int entrant, const std::vector<int>& others) {
  return static_cast<int>(
      std::ranges::count_if(others, [&](int other) { return seating.still_meet(entrant, other); }));
}

/// Roughly how many games they could play at once.
int pairs_among(const Seating& seating, std::vector<int> free) {
  int pairs = 0;
  while (!free.empty()) {
    const int one = free.back();
    free.pop_back();
    const auto partner =
        std::ranges::find_if(free, [&](int other) { return seating.still_meet(one, other); });
    if (partner == free.end()) continue;
    free.erase(partner);
    ++pairs;
  }
  return pairs;
}

}  // namespace

std::optional<Seating::Change> Seating::next_change() const {
  std::vector<int> present = standing;
  present.insert(present.end(), seated.begin(), seated.end());
  const int pairs = pairs_among(*this, present);
  if (absent.empty() || pairs >= games_at_once) return std::nullopt;

  const auto here = [&](int entrant) { return meetings_with(*this, entrant, present); };
  const auto is_done = [&](int entrant) { return meetings_with(*this, entrant, absent) == 0; };
  int arrives = std::ranges::max(absent, {}, here);
  if (here(arrives) == 0) {
    // Its partner comes next.
    const auto waiting = std::ranges::find_if_not(absent, is_done);
    if (waiting == absent.end()) return std::nullopt;
    arrives = *waiting;
  }
  if (seated.size() < seats) return Change{arrives};

  const auto loss = [&](int entrant) {
    return here(entrant) + (still_meet(entrant, arrives) ? 1 : 0);
  };
  // Of equals the latest to come goes, so that the others can meet one visitor after another.
  const int leaves = *std::ranges::min_element(
      seated.rbegin(), seated.rend(), {},
      [&](int entrant) { return std::pair(loss(entrant), !is_done(entrant)); });
  if (pairs > 0 && here(arrives) <= loss(leaves)) return std::nullopt;
  return Change{arrives, leaves};
}

}  // namespace inarow::client
