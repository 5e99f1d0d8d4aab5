#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include "common/rating/sprt.hpp"
#include "server/model/tournament/knockout.hpp"
#include "server/model/tournament/plan.hpp"
#include "server/model/tournament/rulings.hpp"

namespace inarow::server {

/// A tournament's rounds and games, and the crosstable that they and its rulings make. It knows
/// entrants by number, and nothing of time or presence.
///
/// Each game has a slot: its pairing's number times the games of a meeting, plus its index there.
/// One that is played again has a slot from `Rulings`.
class Bracket {
 public:
  struct Fixture {
    BySide<int> entrants;
    std::span<const Cell> opening;
    int round = 1;
  };

  explicit Bracket(const StoredTournament& stored);

  const Crosstable& table() const { return table_; }
  void add_entrant() { in_round_.resize(++table_.entrants); }
  /// Only before the start. Entrants then have other numbers, so half-point byes must be given
  /// anew.
  void drop_entrant() {
    --table_.entrants;
    table_.half_byes.clear();
  }
  void remove(int entrant) { table_.removed.insert(entrant); }
  void set_withdrawn(int entrant, bool withdrawn);
  void give_half_bye(int entrant, int round) { table_.half_byes.emplace(entrant, round); }
  /// For a ruling on a game.
  void rule(const RulingRow& ruling);
  /// The number of rounds then stays as it is, whoever comes late.
  void set_rounds(int rounds) { plan_.set_rounds(rounds); }

  /// Whether no game of the rounds so far is in play or still to come.
  bool round_is_over() const;
  /// What comes next: a knock-out's playoffs, or a round, or at the end nothing. `seeded` has the
  /// entrants in the order of a knock-out's seeds, and `absent` those who should get no bye.
  std::vector<Pairing> next_pairings(std::span<const int> seeded,
                                     const std::set<int>& absent) const;
  /// Returns all the pairings of their round.
  std::vector<Pairing> add(std::span<const Pairing> pairings);

  /// The numbers of an entrant's pairings in this round, with a bye.
  std::span<const int> pairings_of(int entrant) const { return in_round_[entrant]; }
  /// The index of a pairing's next game. They start in order, though they may end in any.
  int started(int pairing) const { return to_play_[pairing].first; }
  bool has_started(int slot) const {
    return slot % games() < started(slot / games()) || out_of_turn_.contains(slot);
  }
  bool has_more(int pairing) const;
  int next_slot(int pairing) const { return pairing * games() + started(pairing); }
  /// Whether a game from a part that was played elsewhere counts now. A test takes them in order,
  /// since short games end first and would bias it, and takes none after its verdict.
  bool takes_from_a_part(int slot) const {
    return sprt_ ? has_more(0) && slot == next_slot(0) : !has_started(slot);
  }
  /// The slots of the games that are to be played again, and have not started.
  const std::set<int>& replays() const { return replays_; }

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
  void count(int slot, Result result);
  std::vector<Pairing> next_swiss_round(const std::set<int>& absent) const;

  v1::TournamentSettings plan_;
  Openings openings_;
  std::optional<Sprt> sprt_;
  Rulings rulings_;
  Crosstable table_;
  /// By pairing: its games that are left, but for the slots that were `out_of_turn_`.
  std::vector<GameRun> to_play_;
  std::set<int> out_of_turn_;
  std::vector<std::vector<int>> in_round_;
  std::set<int> replays_;
  /// By slot, as they ended and were played.
  std::vector<std::pair<int, Result>> results_;
  /// By the first slot of a pair of games: the half points from the one that ended first, or
  /// nothing if that was void.
  std::map<int, std::optional<int>> half_done_;
  int games_started_ = 0;
};

}  // namespace inarow::server
