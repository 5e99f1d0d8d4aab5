#pragma once

#include <optional>
#include <span>
#include <vector>

#include "server/model/tournament/crosstable.hpp"

namespace inarow::server {

/// A knock-out's bracket, as its crosstable has it. A playoff is one more pairing of the same two
/// in the same round.
class Knockout {
 public:
  /// All that two entrants play against each other in a round, or a bye.
  struct Tie {
    /// The better seed is first.
    Pairing pairing;
    Tally tally;
    int playoffs = 0;
    /// The games that counted in their latest meeting.
    int latest_games = 0;
    std::optional<int> winner;
  };

  /// `seeded` has the entrants, best first. Those at the top get the byes.
  static std::vector<Pairing> first_round(std::span<const int> seeded);

  Knockout(const Crosstable& table, int most_playoffs, v1::TournamentState state);

  /// Round by round, in the order of the bracket.
  const std::vector<Tie>& ties() const { return ties_; }
  /// From 1, once the first round is paired.
  int seed(int entrant) const { return seeds_[entrant]; }
  /// Whoever has won their tie has reached the next round.
  int round_reached(int entrant) const { return reached_[entrant]; }

  /// Once all games have ended: the playoffs that are needed, or else the next round, if any.
  std::vector<Pairing> next_pairings() const;

 private:
  void read_ties(const Crosstable& table);
  std::optional<int> winner_of(const Tie& tie, const Crosstable& table, int most_playoffs,
                               v1::TournamentState state) const;

  std::vector<Tie> ties_;
  std::vector<int> seeds_;
  std::vector<int> reached_;
};

}  // namespace inarow::server
