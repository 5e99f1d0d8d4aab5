#include "server/model/tournament/bracket.hpp"

#include <algorithm>

#include "server/model/tournament/pairing.hpp"

namespace inarow::server {

Bracket::Bracket(const StoredTournament& stored)
    : plan_(stored.row.plan),
      openings_(stored.row.openings),
      sprt_(sprt_of(plan_)),
      table_{static_cast<int>(stored.entrants.size()), static_cast<int>(plan_.games())} {
  for (int entrant = 0; entrant < table_.entrants; ++entrant) {
    if (stored.removed.contains(stored.entrants[entrant])) remove(entrant);
  }
  for (const Pairing& pairing : stored.pairings) add(pairing);
  for (const auto& [slot, result] : stored.results) {
    start(slot);
    finish(slot, result);
  }
}

void Bracket::add(const Pairing& pairing) {
  if (pairing.round != table_.round()) in_round_.assign(table_.entrants, {});
  if (pairing.second) {
    for (const int entrant : {pairing.first, *pairing.second}) {
      in_round_[entrant].push_back(static_cast<int>(started_.size()));
    }
    games_paired_ += games();
  }
  table_.pairings.push_back(pairing);
  table_.tallies.emplace_back();
  started_.push_back(0);
}

bool Bracket::has_more(int pairing) const {
  // Even a decided test plays an opening from its other side.
  return started(pairing) < games() && (!decided() || started(pairing) % 2 == 1);
}

bool Bracket::round_is_over() const {
  // A test has one pairing.
  return table_.games_finished == games_started_ &&
         (decided() ? !has_more(0) : games_started_ == games_paired_);
}

std::vector<Pairing> Bracket::pair_next_round(const std::set<int>& absent) {
  if (table_.round() == rounds_of(plan_, table_.entrants)) return {};
  std::vector<Pairing> next;
  if (plan_.format() == v1::FORMAT_SWISS) {
    std::vector<int> ranking;
    ranking.reserve(table_.entrants);
    for (const auto& standing : table_.standings()) {
      if (!table_.removed.contains(standing.entrant)) ranking.push_back(standing.entrant);
    }
    if (ranking.size() < 2) return {};
    const int rounds_left = rounds_of(plan_, table_.entrants) - table_.round() - 1;
    next = pair_swiss_round(ranking, table_.pairings, {absent, games() == 1, rounds_left});
  } else {
    next = plan_.format() == v1::FORMAT_GAUNTLET ? pair_gauntlet(table_.entrants)
                                                 : pair_round_robin(table_.entrants);
  }
  for (const Pairing& pairing : next) add(pairing);
  return next;
}

Bracket::Fixture Bracket::fixture(int slot) const {
  const Pairing& pairing = table_.pairings[slot / games()];
  const int index = slot % games();
  const int pairs_a_meeting = (games() + 1) / 2;
  Fixture fixture{{pairing.first, *pairing.second},
                  openings_.nth((pairing.round - 1) * pairs_a_meeting + index / 2)};
  if (index % 2 == 1) std::swap(fixture.entrants.a, fixture.entrants.b);
  return fixture;
}

void Bracket::start(int slot) {
  int& started = started_[slot / games()];
  started = std::max(started, slot % games() + 1);
  ++games_started_;
}

int Bracket::finish(int slot, Result result) {
  ++table_.games_finished;
  const int pairing = slot / games();
  const int index = slot % games();
  Tally& tally = table_.tallies[pairing];
  std::optional<int> half_points;
  if (result != Result::voided) {
    half_points = result == Result::draw ? 1 : result == win_for(side_after(index)) ? 2 : 0;
    tally.add_game(*half_points);
  }
  if (index % 2 == 0 && index + 1 == games()) return pairing;
  const auto [other_half, is_first] = half_done_.try_emplace(slot - index % 2, half_points);
  if (is_first) return pairing;
  if (half_points && other_half->second) ++tally.pairs[*half_points + *other_half->second];
  half_done_.erase(other_half);
  if (sprt_ && !decided()) table_.llr = sprt_->llr(Outcomes::of_pairs(tally));
  return pairing;
}

}  // namespace inarow::server
