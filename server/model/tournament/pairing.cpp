#include "server/model/tournament/pairing.hpp"

#include <algorithm>
#include <ranges>

#include "server/model/tournament/matching.hpp"

namespace inarow::server {
namespace {

/// Hands out partners, and never one that would lower the number of new pairs that can be made.
class PartnerPicker {
 public:
  explicit PartnerPicker(Graph unmet) : unmet_(std::move(unmet)) {}

  bool is_free(int entrant) const { return matching_.is_present(entrant); }

  /// Takes `entrant` and the first of `candidates` that will do, if there is one.
  std::optional<int> pick(int entrant, const auto& candidates) {
    for (const int candidate : candidates) {
      if (!is_free(candidate) || !unmet_[entrant][candidate]) continue;
      if (matching_.take_if_free(entrant, candidate)) return candidate;
    }
    return std::nullopt;
  }

 private:
  Graph unmet_;
  Matching matching_{unmet_, std::vector<bool>(unmet_.size(), true)};
};

/// The bye is one more vertex, after the entrants.
Graph unmet_after(int entrants, std::span<const Pairing> earlier) {
  Graph unmet(entrants + 1, std::vector<bool>(entrants + 1, true));
  std::vector<int> byes(entrants);
  for (const Pairing& pairing : earlier) {
    if (pairing.second) {
      unmet[pairing.first][*pairing.second] = unmet[*pairing.second][pairing.first] = false;
    } else {
      ++byes[pairing.first];
    }
  }
  const int fewest = std::ranges::min(byes);
  for (int i = 0; i < entrants; ++i) {
    unmet[i][entrants] = unmet[entrants][i] = entrants % 2 == 1 && byes[i] == fewest;
  }
  for (int i = 0; i <= entrants; ++i) unmet[i][i] = false;
  return unmet;
}

}  // namespace

// By distance round a circle, so that everyone gets on at a like pace, and is first in half of
// their meetings.
std::vector<Pairing> pair_round_robin(int entrants) {
  std::vector<Pairing> pairings;
  for (int distance = 1; 2 * distance <= entrants; ++distance) {
    const int count = 2 * distance == entrants ? distance : entrants;
    for (int i = 0; i < count; ++i) pairings.push_back({1, i, (i + distance) % entrants});
  }
  return pairings;
}

std::vector<Pairing> pair_gauntlet(int entrants) {
  std::vector<Pairing> pairings;
  for (int i = 1; i < entrants; ++i) {
    pairings.push_back(i % 2 == 1 ? Pairing{1, 0, i} : Pairing{1, i, 0});
  }
  return pairings;
}

std::vector<Pairing> pair_swiss_round(std::span<const int> ranking,
                                      std::span<const Pairing> earlier) {
  const int entrants = static_cast<int>(ranking.size());
  const int round = earlier.empty() ? 1 : earlier.back().round + 1;
  std::vector<int> lead_in_firsts(entrants);
  for (const Pairing& pairing : earlier) {
    if (!pairing.second) continue;
    ++lead_in_firsts[pairing.first];
    --lead_in_firsts[*pairing.second];
  }

  std::vector<Pairing> pairings;
  const auto add = [&](int higher, int lower) {
    if (lead_in_firsts[higher] > lead_in_firsts[lower]) std::swap(higher, lower);
    pairings.push_back({round, higher, lower});
  };
  PartnerPicker picker(unmet_after(entrants, earlier));
  const auto bye = picker.pick(entrants, std::views::reverse(ranking));
  std::vector<int> met_everyone;
  for (const int entrant : ranking) {
    if (!picker.is_free(entrant)) continue;
    if (const auto partner = picker.pick(entrant, ranking)) {
      add(entrant, *partner);
    } else {
      met_everyone.push_back(entrant);
    }
  }
  for (std::size_t i = 0; i + 1 < met_everyone.size(); i += 2) {
    add(met_everyone[i], met_everyone[i + 1]);
  }
  if (bye) pairings.push_back({round, *bye, std::nullopt});
  return pairings;
}

}  // namespace inarow::server
