#pragma once

#include <set>
#include <utility>
#include <vector>

#include "server/model/tournament_rows.hpp"

namespace inarow::server {

/// Who has met whom in a tournament, and with what results. It knows entrants by number.
struct Crosstable {
  struct Standing {
    int entrant = 0;
    Tally tally;
    int byes = 0;
    /// The rounds, with any that are to come.
    std::vector<int> half_byes;
    double points = 0;
    double tiebreak = 0;
  };

  int entrants = 0;
  int games_a_meeting = 0;
  std::vector<Pairing> pairings;
  /// For each pairing's first entrant.
  std::vector<Tally> tallies;
  /// Both include those that are played again.
  std::int64_t games_paired = 0;
  int games_finished = 0;
  /// Those of `games_paired` that no plan foresees: replays and playoffs.
  int extra_games = 0;
  /// Of an SPRT, for entrant 0. It stays as it was when it first passed a bound.
  double llr = 0;
  /// After the start: by an arbiter, and of their own accord.
  std::set<int> removed;
  std::set<int> withdrawn;
  /// Whose they are, and for which round.
  std::set<std::pair<int, int>> half_byes;
  /// As winning every game of a meeting.
  bool byes_score = true;

  int round() const { return pairings.empty() ? 0 : pairings.back().round; }

  bool has_left(int entrant) const {
    return removed.contains(entrant) || withdrawn.contains(entrant);
  }

  /// By points, and then by the tiebreak.
  std::vector<Standing> standings() const;
};

}  // namespace inarow::server
