#include "server/model/tournament/crosstable.hpp"

#include <algorithm>

namespace inarow::server {

std::vector<Crosstable::Standing> Crosstable::standings() const {
  std::vector<Standing> all(entrants);
  const auto for_each_view = [&](auto visit) {
    for (std::size_t number = 0; number < pairings.size(); ++number) {
      const Pairing& pairing = pairings[number];
      if (!pairing.second) continue;
      visit(all[pairing.first], all[*pairing.second], tallies[number]);
      visit(all[*pairing.second], all[pairing.first], tallies[number].reversed());
    }
  };
  for (const Pairing& pairing : pairings) all[pairing.first].byes += pairing.second ? 0 : 1;
  for_each_view([](Standing& own, const Standing&, const Tally& tally) { own.tally += tally; });
  for (int entrant = 0; entrant < entrants; ++entrant) {
    all[entrant].entrant = entrant;
    all[entrant].points = all[entrant].tally.points();
    if (byes_score) all[entrant].points += 1.0 * all[entrant].byes * games_a_meeting;
  }
  for (const auto& [entrant, in_round] : half_byes) {
    all[entrant].half_byes.push_back(in_round);
    if (in_round <= round()) all[entrant].points += games_a_meeting / 2.0;
  }
  for_each_view([](Standing& own, const Standing& opponent, const Tally& tally) {
    own.tiebreak += tally.points() * opponent.points;
  });
  std::ranges::sort(all, {}, [](const Standing& standing) {
    return std::tuple(-standing.points, -standing.tiebreak, standing.entrant);
  });
  return all;
}

}  // namespace inarow::server
