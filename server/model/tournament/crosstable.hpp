#pragma once

#include <set>
#include <vector>

#include "server/model/rows.hpp"

namespace inarow::server {

/// Who has met whom in a tournament, and with what results. It knows entrants by number.
struct Crosstable {
  struct Standing {
    int entrant = 0;
    Tally tally;
    int byes = 0;
    double points = 0;
    double tiebreak = 0;
  };

  int entrants = 0;
  int games_a_meeting = 0;
  std::vector<Pairing> pairings;
  /// For each pairing's first entrant.
  std::vector<Tally> tallies;
  int games_finished = 0;
  /// Of an SPRT, for entrant 0. It stays as it was when it first passed a bound.
  double llr = 0;
  /// By the organiser, after the start.
  std::set<int> removed;

  int round() const { return pairings.empty() ? 0 : pairings.back().round; }

  /// Best first.
  std::vector<Standing> standings() const;
};

}  // namespace inarow::server
