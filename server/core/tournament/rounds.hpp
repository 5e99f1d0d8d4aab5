#pragma once

#include "server/core/tournament/tournament.hpp"
#include "server/model/tournament/call_list.hpp"

namespace inarow::server {

/// A tournament with an end. Its entry closes at the start, and its games are those of a bracket.
class Rounds final : public Tournament {
 public:
  Rounds(const CorePart& core, const StoredTournament& stored, Instant now)
      : Tournament(core, stored, now), bracket_(stored) {}

 private:
  TournamentProgress progress() const override { return progress_of(bracket_.table()); }
  Refusable<> admit(const Account& account, bool is_new, const v1::Accept& accept,
                    Instant now) override;
  void on_waits_changed(int entrant) override;
  void on_removed(int entrant) override;
  void on_adopted(const GameHeader& game) override { bracket_.start(game.tournament->number); }
  void on_result(const GameHeader& game, Result result, Instant now) override;
  Instant play_on(Instant now) override;

  /// Those who have come to no game, and are not here now.
  std::set<int> absentees() const;
  bool begin_round(Instant now);
  Table& start_slot(int slot, Instant now);
  Instant forfeit_a_no_show(Instant now);

  Bracket bracket_;
  /// Of those who are ready, and of those who are ready or have been waited for long enough.
  CallList ready_{bracket_};
  CallList due_{bracket_};
};

}  // namespace inarow::server
