#include "server/model/tournament/pairing.hpp"

#include <algorithm>
#include <cstdlib>
#include <ranges>
#include <tuple>

#include "server/model/tournament/lookahead.hpp"
#include "server/model/tournament/matching.hpp"

namespace inarow::server {
namespace {

/// Hands out partners, and never one that would lower the number of new pairs that can be made.
class PartnerPicker {
 public:
  PartnerPicker(Graph unmet, Lookahead& ahead) : unmet_(std::move(unmet)), ahead_(ahead) {}

  bool is_free(int entrant) const { return matching_.is_present(entrant); }

  /// Takes `entrant` and the first of `candidates` that will do, if there is one.
  std::optional<int> pick(int entrant, const auto& candidates) {
    for (const int candidate : candidates) {
      if (!is_free(candidate) || !unmet_[entrant][candidate]) continue;
      if (ahead_.fix(entrant, candidate) && matching_.take_if_free(entrant, candidate))
        return candidate;
    }
    return std::nullopt;
  }

 private:
  Graph unmet_;
  Lookahead& ahead_;
  Matching matching_{unmet_, std::vector<bool>(unmet_.size(), true)};
};

/// What an entrant has had so far.
struct Past {
  int byes = 0;
  /// Meetings as the first, less those as the second.
  int lead = 0;
  /// The same, of the latest meetings on one side.
  int run = 0;

  void add(int side) {
    lead += side;
    run = run * side > 0 ? run + side : side;
  }
  /// 1 for whoever must now be the second, and -1 the first.
  int excess() const { return std::abs(run) < 2 ? 0 : run > 0 ? 1 : -1; }
};

std::vector<Past> pasts_of(std::span<const int> ranking, std::span<const Pairing> earlier) {
  int last = std::ranges::max(ranking);
  for (const Pairing& each : earlier) last = std::max({last, each.first, each.second.value_or(0)});
  std::vector<Past> pasts(last + 1);
  for (const Pairing& pairing : earlier) {
    if (pairing.second) {
      pasts[pairing.first].add(1);
      pasts[*pairing.second].add(-1);
    } else {
      ++pasts[pairing.first].byes;
    }
  }
  return pasts;
}

/// Those who may have the bye.
std::vector<int> due_a_bye(std::span<const int> ranking, const std::vector<Past>& pasts,
                           const std::set<int>& absent) {
  if (ranking.size() % 2 == 0) return {};
  const auto claim = [&](int entrant) {
    return std::pair(absent.contains(entrant), pasts[entrant].byes);
  };
  const auto best = claim(std::ranges::min(ranking, {}, claim));
  std::vector<int> due(ranking.rbegin(), ranking.rend());
  std::erase_if(due, [&](int entrant) { return claim(entrant) != best; });
  return due;
}

/// The bye is one more vertex, after the entrants.
Graph unmet_after(int entrants, std::span<const int> ranking, std::span<const Pairing> earlier,
                  std::span<const int> due) {
  Graph unmet(entrants + 1, std::vector<bool>(entrants + 1));
  for (const int one : ranking) {
    for (const int another : ranking) unmet[one][another] = one != another;
  }
  for (const Pairing& pairing : earlier) {
    if (!pairing.second) continue;
    unmet[pairing.first][*pairing.second] = unmet[*pairing.second][pairing.first] = false;
  }
  for (const int entrant : due) unmet[entrant][entrants] = unmet[entrants][entrant] = true;
  return unmet;
}

int most_pairs(const Graph& graph) {
  return Matching(graph, std::vector<bool>(graph.size(), true)).pairs();
}

/// Keeps apart those who need the same side. Where that cannot be done for all without a repeat, it
/// is done for as many as can be, from the top.
Graph without_clashes(const Graph& unmet, std::span<const int> ranking,
                      const std::vector<Past>& pasts, Lookahead& ahead) {
  std::vector<int> bound;
  std::ranges::copy_if(ranking, std::back_inserter(bound),
                       [&](int each) { return pasts[each].excess() != 0; });
  const auto keep_apart = [&](Graph& graph, int entrant, std::span<const int> others) {
    for (const int rival : others) {
      if (pasts[rival].excess() == pasts[entrant].excess())
        graph[entrant][rival] = graph[rival][entrant] = false;
    }
  };
  const int possible = most_pairs(unmet);
  Graph graph = unmet;
  for (const int entrant : bound) keep_apart(graph, entrant, bound);
  if (most_pairs(graph) == possible && ahead.narrow_to(graph)) return graph;
  graph = unmet;
  for (const int entrant : bound) {
    Graph trial = graph;
    keep_apart(trial, entrant, bound);
    if (most_pairs(trial) == possible && ahead.narrow_to(trial)) graph = std::move(trial);
  }
  return graph;
}

std::vector<Pairing> pair_from_the_top(int round, std::span<const int> ranking,
                                       const std::vector<Past>& pasts, const Graph& unmet,
                                       const SwissTerms& terms, Lookahead& ahead) {
  std::vector<Pairing> pairings;
  const auto firsts = [&](int entrant) {
    const Past& past = pasts[entrant];
    return terms.single_games ? std::tuple(past.excess(), past.lead, past.run)
                              : std::tuple(0, past.lead, 0);
  };
  const auto add = [&](int higher, int lower) {
    if (firsts(higher) > firsts(lower)) std::swap(higher, lower);
    pairings.push_back({round, higher, lower});
  };
  PartnerPicker picker(terms.single_games ? without_clashes(unmet, ranking, pasts, ahead) : unmet,
                       ahead);
  const auto bye = picker.pick(static_cast<int>(pasts.size()), ranking | std::views::reverse);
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
                                      std::span<const Pairing> earlier, const SwissTerms& terms) {
  const std::vector<Past> pasts = pasts_of(ranking, earlier);
  const int bye = static_cast<int>(pasts.size());
  const int round = earlier.empty() ? 1 : earlier.back().round + 1;
  const Graph unmet = unmet_after(bye, ranking, earlier, due_a_bye(ranking, pasts, terms.absent));
  Lookahead blind;
  std::vector<Pairing> pairings = pair_from_the_top(round, ranking, pasts, unmet, terms, blind);

  std::vector<bool> present(unmet.size());
  present[bye] = ranking.size() % 2 == 1;
  std::vector<int> without_a_bye;
  for (const int entrant : ranking) {
    present[entrant] = true;
    if (present[bye] && pasts[entrant].byes == 0) without_a_bye.push_back(entrant);
  }
  Lookahead ahead(unmet_after(bye, ranking, earlier, without_a_bye), present, terms.rounds_left);
  Graph chosen(unmet.size(), std::vector<bool>(unmet.size()));
  for (const Pairing& pairing : pairings) {
    const int second = pairing.second.value_or(bye);
    chosen[pairing.first][second] = chosen[second][pairing.first] = unmet[pairing.first][second];
  }
  if (ahead.narrow_to(chosen)) return pairings;
  ahead.start_from(unmet);
  return pair_from_the_top(round, ranking, pasts, unmet, terms, ahead);
}

}  // namespace inarow::server
