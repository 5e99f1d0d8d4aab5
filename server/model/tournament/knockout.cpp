#include "server/model/tournament/knockout.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace inarow::server {
namespace {

/// The seeds, from 0, from the top of a bracket to its foot. Each doubling puts beside every seed
/// the one that makes their sum the same for all.
std::vector<int> places_for(int entrants) {
  std::vector<int> places{0};
  while (std::ssize(places) < entrants) {
    const int sum = 2 * static_cast<int>(places.size()) - 1;
    std::vector<int> doubled;
    for (const int seed : places) doubled.insert(doubled.end(), {seed, sum - seed});
    places = std::move(doubled);
  }
  return places;
}

}  // namespace

std::vector<Pairing> Knockout::first_round(std::span<const int> seeded) {
  const std::vector<int> places = places_for(static_cast<int>(seeded.size()));
  std::vector<Pairing> pairings;
  for (std::size_t at = 0; at + 1 < places.size(); at += 2) {
    pairings.push_back({1, seeded[places[at]]});
    if (places[at + 1] < std::ssize(seeded)) pairings.back().second = seeded[places[at + 1]];
  }
  return pairings;
}

Knockout::Knockout(const Crosstable& table, int most_playoffs, v1::TournamentState state)
    : seeds_(table.entrants), reached_(table.entrants) {
  read_ties(table);
  const std::vector<int> places = places_for(table.entrants);
  for (std::size_t at = 0; at < ties_.size() && 2 * at + 1 < places.size(); ++at) {
    const Pairing& pairing = ties_[at].pairing;
    seeds_[pairing.first] = places[2 * at] + 1;
    if (pairing.second) seeds_[*pairing.second] = places[2 * at + 1] + 1;
  }
  for (Tie& tie : ties_) {
    const auto& [round, first, second] = tie.pairing;
    if (round < table.round()) {
      tie.winner = reached_[first] > round ? first : second;
    } else {
      tie.winner = winner_of(tie, table, most_playoffs, state);
      if (tie.winner) ++reached_[*tie.winner];
    }
  }
}

void Knockout::read_ties(const Crosstable& table) {
  // By the round, and an entrant who is in it.
  std::map<std::pair<int, int>, std::size_t> tie_of;
  for (std::size_t number = 0; number < table.pairings.size(); ++number) {
    const Pairing& pairing = table.pairings[number];
    const int another = pairing.second.value_or(pairing.first);
    reached_[pairing.first] = reached_[another] = pairing.round;
    const auto [found, is_new] =
        tie_of.try_emplace({pairing.round, std::min(pairing.first, another)}, ties_.size());
    Tie& tie = is_new ? ties_.emplace_back(Tie{pairing}) : ties_[found->second];
    const Tally& tally = table.tallies[number];
    tie.tally += tie.pairing.first == pairing.first ? tally : tally.reversed();
    tie.playoffs += is_new ? 0 : 1;
    tie.latest_games = tally.games();
  }
}

std::optional<int> Knockout::winner_of(const Tie& tie, const Crosstable& table, int most_playoffs,
                                       v1::TournamentState state) const {
  const int first = tie.pairing.first;
  if (!tie.pairing.second) return first;
  const int second = *tie.pairing.second;
  // Only the games that counted are known for each tie, so one with a void game waits for the rest.
  const bool round_is_over =
      table.games_finished == table.games_paired && state != v1::TOURNAMENT_STATE_STOPPED;
  if (!round_is_over && tie.tally.games() < (tie.playoffs + 1) * table.games_a_meeting)
    return std::nullopt;
  if (table.removed.contains(first) != table.removed.contains(second))
    return table.removed.contains(first) ? second : first;
  if (tie.tally.wins != tie.tally.losses) return tie.tally.wins > tie.tally.losses ? first : second;
  if (table.has_left(first) || table.has_left(second))
    return table.has_left(second) ? first : second;
  const bool plays_on = tie.playoffs < most_playoffs && tie.latest_games > 0 &&
                        state != v1::TOURNAMENT_STATE_FINISHED;
  return plays_on ? std::nullopt : std::optional(first);
}

std::vector<Pairing> Knockout::next_pairings() const {
  const int round = ties_.back().pairing.round;
  std::vector<Pairing> next;
  std::vector<int> winners;
  for (const Tie& tie : ties_) {
    if (tie.pairing.round != round) continue;
    if (tie.winner) {
      winners.push_back(*tie.winner);
      continue;
    }
    Pairing& playoff = next.emplace_back(tie.pairing);
    if (tie.playoffs % 2 == 0) std::swap(playoff.first, *playoff.second);
  }
  if (!next.empty()) return next;
  for (std::size_t at = 0; at + 1 < winners.size(); at += 2) {
    const auto [better, worse] = std::ranges::minmax({winners[at], winners[at + 1]}, {},
                                                     [this](int each) { return seed(each); });
    next.push_back({round + 1, better, worse});
  }
  return next;
}

}  // namespace inarow::server
