#pragma once

#include "server/core/tournament/tournament.hpp"
#include "server/model/tournament/call_list.hpp"

namespace inarow::server {

/// A tournament whose games are those of a bracket. After its start, only an arbiter lets anyone
/// in.
class Rounds final : public Tournament {
 public:
  Rounds(const CorePart& core, const Admission& admission, const StoredTournament& stored,
         Instant now)
      : Tournament(core, admission, stored, now), bracket_(stored) {
    find_losers();
  }

 private:
  TournamentProgress progress() const override { return progress_of(bracket_.table()); }
  bool has_paired(PlayerId player, int round) const override;
  Refusable<> admit(const Account& account, bool is_new, const v1::Accept& accept,
                    Instant now) override;
  void on_readiness_changed(int entrant) override;
  void on_attendance_changed(int entrant) override;
  void on_dropped() override { bracket_.drop_entrant(); }
  void on_ruling(const RulingRow& ruling) override;
  Duty duty_of(int entrant) const override;
  void on_adopted(const GameHeader& game) override { bracket_.start(game.tournament->number); }
  void on_result(const FinishedGame& game, Instant now) override;
  Instant play_on(Instant now) override;

  void settle_rounds();
  void find_losers();
  std::vector<int> seeded() const;
  /// Those who missed their latest game, or have had none and are not here now.
  std::set<int> absentees() const;
  /// Begins a break or a round, or ends the tournament.
  void after_round(Instant now);
  Table& start_slot(int slot, Instant now);
  Instant forfeit_a_no_show(Instant now);

  Bracket bracket_;
  /// Of those who are ready, and of those who are ready or have been waited for long enough.
  CallList ready_{bracket_};
  CallList due_{bracket_};
  std::set<int> knocked_out_;
};

}  // namespace inarow::server
