#include "server/model/tournament/bracket.hpp"

#include <algorithm>

#include "server/model/tournament/pairing.hpp"

namespace inarow::server {
namespace {

/// One round of a round robin. The last entrant stays in place while the others move round a
/// circle, and with an odd number, whoever would meet that place sits out.
std::vector<Pairing> pair_circle_round(int entrants, int round) {
  const int circle = entrants - 1 + entrants % 2;
  const int pivot = (round - 1) * (circle + 1) / 2 % circle;
  std::vector<Pairing> pairings{{round, pivot}};
  if (circle < entrants) {
    pairings.back() =
        round % 2 == 1 ? Pairing{round, pivot, circle} : Pairing{round, circle, pivot};
  }
  for (int away = 1; 2 * away < circle; ++away) {
    pairings.push_back({round, (pivot + away) % circle, (pivot + circle - away) % circle});
  }
  return pairings;
}

}  // namespace

Bracket::Bracket(const StoredTournament& stored)
    : plan_(stored.row.plan),
      openings_(stored.row.openings),
      sprt_(sprt_of(plan_)),
      rulings_(stored.rulings),
      table_{.entrants = static_cast<int>(stored.entrants.size()),
             .games_a_meeting = static_cast<int>(plan_.games()),
             .games_paired = rulings_.replays(),
             .extra_games = rulings_.replays(),
             .byes_score = plan_.format() == v1::FORMAT_SWISS},
      in_round_(table_.entrants) {
  std::map<PlayerId, int> numbers;
  for (int entrant = 0; entrant < table_.entrants; ++entrant) {
    numbers[stored.entrants[entrant]] = entrant;
    if (stored.removed.contains(stored.entrants[entrant])) remove(entrant);
  }
  for (const AttendanceRow& row : stored.attendance) {
    if (row.attendance == v1::ATTENDANCE_WITHDRAWN && numbers.contains(row.player))
      set_withdrawn(numbers[row.player], true);
  }
  for (const auto& [player, round] : rulings_.half_byes()) {
    if (numbers.contains(player)) give_half_bye(numbers[player], round);
  }
  for (int n = 0; n < rulings_.replays(); ++n) replays_.insert(Rulings::first_replay_slot + n);
  add(stored.pairings);
  for (const SlotResult& game : stored.results) {
    start(game.slot);
    finish(game.slot, game.result);
  }
}

void Bracket::set_withdrawn(int entrant, bool withdrawn) {
  table_.withdrawn.erase(entrant);
  if (withdrawn) table_.withdrawn.insert(entrant);
}

void Bracket::rule(const RulingRow& ruling) {
  if (ruling.kind == v1::Ruling::KIND_REPLAY) {
    replays_.insert(Rulings::first_replay_slot + rulings_.replays());
    ++table_.games_paired;
    ++table_.extra_games;
  }
  rulings_.add(ruling);
  std::ranges::fill(table_.tallies, Tally());
  half_done_.clear();
  for (const auto& [slot, result] : results_) count(slot, result);
}

std::vector<Pairing> Bracket::add(std::span<const Pairing> pairings) {
  for (const Pairing& pairing : pairings) {
    if (pairing.round != table_.round()) in_round_.assign(table_.entrants, {});
    if (plan_.format() == v1::FORMAT_KNOCKOUT && !in_round_[pairing.first].empty())
      table_.extra_games += games();
    const auto number = static_cast<int>(to_play_.size());
    to_play_.push_back(pairing.second ? games_of_meeting(plan_, table_.entrants, number)
                                      : GameRun());
    table_.games_paired += to_play_.back().size();
    in_round_[pairing.first].push_back(number);
    if (pairing.second) in_round_[*pairing.second].push_back(number);
    table_.pairings.push_back(pairing);
    table_.tallies.emplace_back();
  }
  return {std::ranges::find(table_.pairings, table_.round(), &Pairing::round),
          table_.pairings.end()};
}

bool Bracket::has_more(int pairing) const {
  // Even a decided test plays an opening from its other side.
  return to_play_[pairing].size() > 0 && (!decided() || started(pairing) % 2 == 1);
}

bool Bracket::round_is_over() const {
  // A test has one pairing.
  return table_.games_finished == games_started_ &&
         (decided() ? !has_more(0) : games_started_ == table_.games_paired);
}

std::vector<Pairing> Bracket::next_pairings(std::span<const int> seeded,
                                            const std::set<int>& absent) const {
  if (plan_.format() == v1::FORMAT_KNOCKOUT) {
    if (table_.round() == 0) return Knockout::first_round(seeded);
    return Knockout(table_, playoffs_of(plan_), v1::TOURNAMENT_STATE_RUNNING).next_pairings();
  }
  if (table_.round() >= rounds_of(plan_, table_.entrants)) return {};
  if (plan_.format() == v1::FORMAT_SWISS) return next_swiss_round(absent);
  if (plan_.format() == v1::FORMAT_GAUNTLET) return pair_gauntlet(table_.entrants);
  return plan_.rounds() == 0 ? pair_round_robin(table_.entrants)
                             : pair_circle_round(table_.entrants, table_.round() + 1);
}

std::vector<Pairing> Bracket::next_swiss_round(const std::set<int>& absent) const {
  const int round = table_.round() + 1;
  std::vector<int> ranking;
  int left = 0;
  for (const auto& standing : table_.standings()) {
    if (table_.has_left(standing.entrant)) continue;
    ++left;
    if (!table_.half_byes.contains({standing.entrant, round})) ranking.push_back(standing.entrant);
  }
  if (left < 2 || ranking.empty()) return {};
  if (ranking.size() == 1) return {{round, ranking.front()}};
  return pair_swiss_round(ranking, table_.pairings,
                          {absent, games() == 1, rounds_of(plan_, table_.entrants) - round});
}

Bracket::Fixture Bracket::fixture(int slot) const {
  slot = rulings_.original_of(slot);
  const Pairing& pairing = table_.pairings[slot / games()];
  const int index = slot % games();
  const int pairs_a_meeting = (games() + 1) / 2;
  // A playoff must not repeat the openings that were tied.
  const int meeting = plan_.format() == v1::FORMAT_KNOCKOUT ? slot / games() : pairing.round - 1;
  Fixture fixture{{pairing.first, *pairing.second},
                  openings_.nth(meeting * pairs_a_meeting + index / 2),
                  pairing.round};
  if (index % 2 == 1) fixture.entrants.exchange();
  return fixture;
}

void Bracket::start(int slot) {
  ++games_started_;
  if (replays_.erase(slot) > 0) return;
  out_of_turn_.insert(slot);
  GameRun& left = to_play_[slot / games()];
  while (left.size() > 0 && out_of_turn_.erase(next_slot(slot / games())) > 0) ++left.first;
}

int Bracket::finish(int slot, Result result) {
  ++table_.games_finished;
  results_.emplace_back(slot, result);
  count(slot, result);
  return rulings_.original_of(slot) / games();
}

void Bracket::count(int slot, Result result) {
  if (rulings_.replay(slot)) return;
  result = rulings_.counted(slot, result);
  slot = rulings_.original_of(slot);
  const int index = slot % games();
  Tally& tally = table_.tallies[slot / games()];
  std::optional<int> half_points;
  if (result != Result::voided) {
    half_points = result == Result::draw ? 1 : result == win_for(side_after(index)) ? 2 : 0;
    tally.add_game(*half_points);
  }
  if (index % 2 == 0 && index + 1 == games()) return;
  const auto [other_half, is_first] = half_done_.try_emplace(slot - index % 2, half_points);
  if (is_first) return;
  if (half_points && other_half->second) ++tally.pairs[*half_points + *other_half->second];
  half_done_.erase(other_half);
  if (sprt_ && !decided()) table_.llr = sprt_->llr(Outcomes::of_pairs(tally));
}

}  // namespace inarow::server
