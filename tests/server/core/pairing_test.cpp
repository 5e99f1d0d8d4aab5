#include "server/model/tournament/pairing.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <optional>
#include <random>
#include <set>

#include "server/model/tournament/matching.hpp"

namespace inarow::server {
namespace {

int largest_by_trying_all(const Graph& graph, std::vector<bool> present) {
  const auto first = std::ranges::find(present, true) - present.begin();
  if (first == std::ssize(present)) return 0;
  present[first] = false;
  int best = largest_by_trying_all(graph, present);
  for (std::size_t other = 0; other < present.size(); ++other) {
    if (!present[other] || !graph[first][other]) continue;
    present[other] = false;
    best = std::max(best, 1 + largest_by_trying_all(graph, present));
    present[other] = true;
  }
  return best;
}

TEST(Matching, AgreesWithTryingEveryChoice) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 1500; ++trial) {
    const std::size_t size = 2 + random() % 11;
    const auto density = 15 + random() % 25;
    Graph graph(size, std::vector<bool>(size));
    std::vector<bool> present(size);
    for (std::size_t i = 0; i < size; ++i) {
      present[i] = random() % 10 > 0;
      for (std::size_t j = 0; j < i; ++j) graph[i][j] = graph[j][i] = random() % 100 < density;
    }
    Matching matching(graph, present);
    for (int attempt = 0; attempt < 20; ++attempt) {
      ASSERT_EQ(matching.pairs(), largest_by_trying_all(graph, present)) << trial;
      const int one = static_cast<int>(random() % size);
      const int another = static_cast<int>(random() % size);
      if (!graph[one][another] || !present[one] || !present[another]) continue;
      std::vector<bool> rest = present;
      rest[one] = rest[another] = false;
      const bool free = largest_by_trying_all(graph, rest) == matching.pairs() - 1;
      ASSERT_EQ(matching.take_if_free(one, another), free) << trial;
      if (free) present = rest;
    }
  }
}

TEST(RoundRobin, EveryoneMeetsEveryoneOnceAndIsFirstInHalf) {
  for (int entrants = 2; entrants <= 9; ++entrants) {
    std::set<std::pair<int, int>> met;
    std::vector<int> lead(entrants);
    for (const Pairing& pairing : pair_round_robin(entrants)) {
      EXPECT_TRUE(met.insert(std::minmax(pairing.first, *pairing.second)).second);
      ++lead[pairing.first];
      --lead[*pairing.second];
    }
    EXPECT_EQ(std::ssize(met), entrants * (entrants - 1) / 2);
    for (const int each : lead) EXPECT_LE(std::abs(each), 1);
  }
}

TEST(Swiss, PairsNeighboursAndGivesTheByeToTheLast) {
  const std::vector ranking{4, 2, 0, 1, 3};
  const std::vector<Pairing> round = pair_swiss_round(ranking, {});
  ASSERT_EQ(round.size(), 3U);
  EXPECT_EQ(std::pair(round[0].first, *round[0].second), std::pair(4, 2));
  EXPECT_EQ(std::pair(round[1].first, *round[1].second), std::pair(0, 1));
  EXPECT_EQ(round[2].first, 3);
  EXPECT_FALSE(round[2].second);
}

TEST(Swiss, TheLeadersGiveWayRatherThanForceTheLastTwoToMeetAgain) {
  const std::vector<Pairing> earlier{{1, 0, 2}, {1, 1, 3}, {1, 4, 5}};
  for (const Pairing& pairing : pair_swiss_round(std::vector{0, 1, 2, 3, 4, 5}, earlier)) {
    EXPECT_LT(std::min(pairing.first, *pairing.second), 4);
  }
}

TEST(Swiss, RepeatsOnlyAsManyPairingsAsItMustAndSharesTheByes) {
  std::mt19937 random(2);
  for (int entrants = 2; entrants <= 10; ++entrants) {
    std::vector<int> ranking(entrants);
    std::iota(ranking.begin(), ranking.end(), 0);
    Graph unmet(entrants, std::vector<bool>(entrants, true));
    std::vector<int> byes(entrants);
    std::vector<Pairing> earlier;
    for (int round = 1; round <= entrants + 2; ++round) {
      std::ranges::shuffle(ranking, random);
      int possible = 0;
      for (int out = 0; out < entrants; ++out) {
        std::vector<bool> present(entrants, true);
        present[out] = entrants % 2 == 0;
        if (byes[out] > std::ranges::min(byes)) continue;
        possible = std::max(possible, largest_by_trying_all(unmet, present));
      }
      std::multiset<int> seated;
      int fresh = 0;
      for (const Pairing& pairing : pair_swiss_round(ranking, earlier)) {
        EXPECT_EQ(earlier.emplace_back(pairing).round, round);
        seated.insert(pairing.first);
        if (!pairing.second) {
          ++byes[pairing.first];
          continue;
        }
        seated.insert(*pairing.second);
        fresh += unmet[pairing.first][*pairing.second] ? 1 : 0;
        unmet[pairing.first][*pairing.second] = unmet[*pairing.second][pairing.first] = false;
      }
      EXPECT_EQ(seated, std::multiset<int>(ranking.begin(), ranking.end()));
      EXPECT_EQ(fresh, possible) << entrants << " entrants, round " << round;
      EXPECT_LE(std::ranges::max(byes) - std::ranges::min(byes), 1);
    }
  }
}

using Pairs = std::set<std::pair<int, int>>;
/// The opponent of whoever has the bye.
constexpr int no_one = -1;

Pairs pairs_of(const std::vector<Pairing>& pairings) {
  Pairs pairs;
  for (const Pairing& each : pairings)
    pairs.insert(std::minmax({each.first, each.second.value_or(no_one)}));
  return pairs;
}

/// Tries every schedule of `rounds`, the best first, and returns the first round of the first one
/// that has nothing of `met` and no pair twice. `left` are still to be paired in this round.
std::optional<Pairs> best_by_trying_all(const std::vector<int>& field, std::vector<int> left,
                                        Pairs& met, int rounds) {
  if (left.empty()) {
    if (rounds == 1 || best_by_trying_all(field, field, met, rounds - 1)) return Pairs{};
    return std::nullopt;
  }
  const int one = left.front();
  left.erase(left.begin());
  std::vector<int> candidates = left;
  if (one == no_one) std::ranges::reverse(candidates);
  for (const int another : candidates) {
    const auto [pair, is_new] = met.insert(std::minmax(one, another));
    if (!is_new) continue;
    std::vector<int> rest = left;
    std::erase(rest, another);
    auto found = best_by_trying_all(field, rest, met, rounds);
    if (found) found->insert(*pair);
    met.erase(pair);
    if (found) return found;
  }
  return std::nullopt;
}

TEST(Swiss, ChoosesTheBestRoundAfterWhichNoPairOrByeNeedBeRepeated) {
  std::mt19937 random(5);
  int gave_way = 0;
  int without_a_schedule = 0;
  for (int event = 0; event < 400; ++event) {
    std::vector<int> ranking(4 + event % 7);
    std::iota(ranking.begin(), ranking.end(), 0);
    const int rounds = static_cast<int>((ranking.size() - 1) | 1U) - std::max(0, event % 5 - 2);
    std::vector<Pairing> earlier;
    for (int left = rounds - 1; left >= 0; --left) {
      std::ranges::shuffle(ranking, random);
      if (left > 0 && left < 4 && random() % 8 == 0 && ranking.size() > 3) ranking.pop_back();
      std::vector<int> field = ranking;
      if (field.size() % 2 == 1) field.insert(field.begin(), no_one);
      const std::vector<Pairing> round = pair_swiss_round(ranking, earlier, {.rounds_left = left});
      Pairs met = pairs_of(earlier);
      // Earlier than this, there are too many schedules to try.
      if (left < 5) {
        const auto best = best_by_trying_all(field, field, met, left + 1);
        ASSERT_TRUE(!best || pairs_of(round) == best) << event << ", with " << left << " left";
        without_a_schedule += best ? 0 : 1;
      }
      gave_way += pairs_of(round) == pairs_of(pair_swiss_round(ranking, earlier)) ? 0 : 1;
      earlier.insert(earlier.end(), round.begin(), round.end());
    }
  }
  EXPECT_GT(gave_way, 20);
  EXPECT_GT(without_a_schedule, 20);
}

/// All the pairings of a Swiss in which the lower number mostly wins.
std::vector<Pairing> swiss_of(int entrants, int rounds, unsigned seed) {
  std::mt19937 random(seed);
  std::vector<int> ranking(entrants);
  std::iota(ranking.begin(), ranking.end(), 0);
  std::vector<int> points(entrants);
  std::vector<Pairing> all;
  for (int left = rounds - 1; left >= 0; --left) {
    std::ranges::stable_sort(ranking, {}, [&](int each) { return -points[each]; });
    for (const Pairing& each :
         pair_swiss_round(ranking, all, {.single_games = seed % 2 == 0, .rounds_left = left})) {
      all.push_back(each);
      const int second = each.second.value_or(each.first);
      ++points[random() % 4 == 0 ? std::max(each.first, second) : std::min(each.first, second)];
    }
  }
  return all;
}

TEST(Swiss, RepeatsNothingInAsManyRoundsAsARoundRobinOrALittleFewer) {
  for (const auto& [entrants, seeds] :
       {std::pair{5, 30U}, {6, 30U}, {7, 30U}, {8, 40U}, {9, 12U}, {13, 6U}, {14, 6U}, {30, 2U}}) {
    for (unsigned seed = 0; seed < seeds; ++seed) {
      const int rounds = ((entrants - 1) | 1) - (entrants == 8 ? 0 : static_cast<int>(seed % 3));
      EXPECT_EQ(std::ssize(pairs_of(swiss_of(entrants, rounds, seed))),
                rounds * ((entrants + 1) / 2))
          << entrants << " entrants, seed " << seed;
    }
  }
}

TEST(Swiss, WithTooManyRoundsEveryoneMeetsEveryoneFirst) {
  for (unsigned seed = 0; seed < 40; ++seed) {
    std::vector<Pairing> all = swiss_of(8, 9, seed);
    all.resize(28);
    EXPECT_EQ(pairs_of(all).size(), 28U) << seed;
  }
}

/// Whether those in `left` can all meet somebody new, and nobody need have a side a third time
/// running.
bool can_avoid_a_third(std::vector<int> left, const Graph& unmet,
                       const std::vector<std::string>& sides) {
  if (left.empty()) return true;
  const int one = left.back();
  left.pop_back();
  return std::ranges::any_of(left, [&](int another) {
    const auto both_end_in = [&](const char* run) {
      return sides[one].ends_with(run) && sides[another].ends_with(run);
    };
    std::vector<int> rest = left;
    std::erase(rest, another);
    return unmet[one][another] && !both_end_in("XX") && !both_end_in("OO") &&
           can_avoid_a_third(rest, unmet, sides);
  });
}

TEST(Swiss, NobodyHasASideThreeTimesRunningWhereThatCanBeAvoided) {
  std::mt19937 random(4);
  int avoidable = 0;
  for (int event = 0; event < 200; ++event) {
    std::vector<int> ranking(10);
    std::iota(ranking.begin(), ranking.end(), 0);
    Graph unmet(10, std::vector<bool>(10, true));
    std::vector<std::string> sides(10);
    std::vector<Pairing> earlier;
    for (int round = 1; round <= 7; ++round) {
      std::ranges::shuffle(ranking, random);
      const bool can = can_avoid_a_third(ranking, unmet, sides);
      avoidable += can ? 1 : 0;
      for (const Pairing& pairing : pair_swiss_round(ranking, earlier, {.single_games = true})) {
        earlier.push_back(pairing);
        sides[pairing.first] += 'X';
        sides[*pairing.second] += 'O';
        EXPECT_TRUE(!can || unmet[pairing.first][*pairing.second]);
        unmet[pairing.first][*pairing.second] = unmet[*pairing.second][pairing.first] = false;
      }
      for (const std::string& had : sides) {
        EXPECT_FALSE(can && (had.ends_with("XXX") || had.ends_with("OOO"))) << event << ": " << had;
      }
    }
  }
  EXPECT_GT(avoidable, 1300);
}

}  // namespace
}  // namespace inarow::server
