#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "common/rating/sprt.hpp"
#include "server/model/tournament/crosstable.hpp"
#include "server/model/tournament/plan.hpp"

namespace inarow::server {

/// A tournament's rounds and games, and the crosstable that they make. It knows entrants by number
/// and nothing of time or presence.
///
/// Each game has a slot: its pairing's number times the games of a meeting, plus its index there.
class Bracket {
 public:
  struct Fixture {
    BySide<int> entrants;
    std::span<const Cell> opening;
  };

  explicit Bracket(const StoredTournament& stored);

  const Crosstable& table() const { return table_; }
  void add_entrant() { ++table_.entrants; }
  /// Before the start, one fewer; after it, the entrant is paired no more.
  void drop_entrant() { --table_.entrants; }
  void remove(int entrant) { table_.removed.insert(entrant); }

  /// Whether no game of the rounds so far is in play or still to come.
  bool round_is_over() const;

  /// Adds the next round and returns its pairings: none if there is no such round.
  std::vector<Pairing> pair_next_round(const std::set<int>& absent = {});

  /// The numbers of an entrant's pairings in this round.
  std::span<const int> pairings_of(int entrant) const { return in_round_[entrant]; }
  /// A pairing's games start in order, though they may end in any.
  int started(int pairing) const { return started_[pairing]; }
  bool has_more(int pairing) const;
  int next_slot(int pairing) const { return pairing * games() + started(pairing); }

  Fixture fixture(int slot) const;
  void start(int slot);
  /// Returns the number of its pairing.
  int finish(int slot, Result result);

  TallyRow row_for(const std::string& tournament, int pairing) const {
    return {tournament, pairing, table_.tallies[pairing], table_.games_finished, table_.llr};
  }

 private:
  int games() const { return table_.games_a_meeting; }
  bool decided() const { return sprt_ && sprt_->decides(table_.llr); }
  void add(const Pairing& pairing);

  v1::TournamentSettings plan_;
  Openings openings_;
  std::optional<Sprt> sprt_;
  Crosstable table_;
  std::vector<int> started_;
  std::vector<std::vector<int>> in_round_;
  /// By the first slot of a pair of games: the half points from the one that ended first, or
  /// nothing if that was void.
  std::map<int, std::optional<int>> half_done_;
  std::int64_t games_paired_ = 0;
  int games_started_ = 0;
};

}  // namespace inarow::server
