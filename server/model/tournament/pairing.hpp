#pragma once

#include <set>
#include <span>
#include <vector>

#include "server/model/rows.hpp"

/// Who meets whom in each format. Entrants are numbered from 0.
namespace inarow::server {

std::vector<Pairing> pair_round_robin(int entrants);
std::vector<Pairing> pair_gauntlet(int entrants);

struct SwissTerms {
  /// They get no bye while anybody else is left.
  std::set<int> absent;
  /// A meeting is one game, so its first has X and its second never does.
  bool single_games = false;
  /// The rounds after this one.
  int rounds_left = 0;
};

/// The round after `earlier`. `ranking` has those who are to be paired, best first.
///
/// With an odd number, the lowest of those with the fewest byes sits out. From the top, each then
/// gets the nearest opponent that is new to them. Neither choice is made in a way that would force
/// two others to meet again, now or in the rounds left, or, short of that, anybody to have one side
/// in three single games running. The rounds left are taken to have the same entrants.
std::vector<Pairing> pair_swiss_round(std::span<const int> ranking,
                                      std::span<const Pairing> earlier,
                                      const SwissTerms& terms = {});

}  // namespace inarow::server
