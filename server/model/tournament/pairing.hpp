#pragma once

#include <span>
#include <vector>

#include "server/model/rows.hpp"

/// Who meets whom in each format. Entrants are numbered from 0.
namespace inarow::server {

std::vector<Pairing> pair_round_robin(int entrants);
std::vector<Pairing> pair_gauntlet(int entrants);

/// The round after `earlier`. `ranking` has the entrants, best first.
///
/// With an odd number, the lowest of those with the fewest byes sits out. From the top, each then
/// gets the nearest opponent that is new to them. Neither choice is made in a way that would force
/// two others to meet again.
std::vector<Pairing> pair_swiss_round(std::span<const int> ranking,
                                      std::span<const Pairing> earlier);

}  // namespace inarow::server
