#pragma once

#include "server/core/tournament/tournament.hpp"
#include "server/model/tournament/arena_table.hpp"

namespace inarow::server {

/// A tournament of a set time. Anyone with its code may enter until the end, and nobody is waited
/// for: twice a second it pairs those who are ready.
class Arena final : public Tournament {
 public:
  Arena(const CorePart& core, const Admission& admission, const StoredTournament& stored,
        Instant now);

 private:
  TournamentProgress progress() const override {
    return {static_cast<int>(entrants().size()), 0, table_.games_finished()};
  }
  Refusable<> admit(const Account& account, bool is_new, const v1::Accept& accept,
                    Instant now) override;
  void on_ruling(const RulingRow& /*ruling*/) override { table_.recount(rulings()); }
  void on_adopted(const GameHeader& game) override;
  void on_result(const FinishedGame& game, Instant now) override;
  Instant play_on(Instant now) override;

  std::int64_t end_unix_ms() const { return row().started_unix_ms + row().plan.duration_ms(); }
  std::vector<PlayerId> waiting() const;
  bool allows_rematches(Instant now) const;

  ArenaTable table_;
  Openings openings_;
  int next_slot_ = 0;
  Instant next_pairing_;
  /// By the latest pairing. Were they not served first, the lowest could be left over every time.
  std::vector<PlayerId> left_over_;
  /// Since when those who wait have had only their last opponents to meet.
  Instant stuck_since_ = never;
};

}  // namespace inarow::server
