#pragma once

#include "server/core/tournament/tournament.hpp"
#include "server/model/tournament/ladder_table.hpp"

namespace inarow::server {

/// A tournament without an end. Anyone with its code may enter at any time, and nobody is waited
/// for: it pairs those who are ready.
class Ladder final : public Tournament {
 public:
  Ladder(const CorePart& core, const Admission& admission, const StoredTournament& stored,
         Instant now)
      : Tournament(core, admission, stored, now),
        table_(stored.row, stored.ladder),
        openings_(stored.row.openings) {}

 private:
  /// Two versions that are kept for each other, after the first game of their meeting.
  struct Return {
    LadderTable::Pair pair;
    Instant until;
  };

  TournamentProgress progress() const override {
    return {static_cast<int>(entrants().size()), 1, table_.games_finished()};
  }
  Refusable<> admit(const Account& account, bool is_new, const v1::Accept& accept,
                    Instant now) override;
  std::vector<LadderSeat> ladder_seats(const GameHeader& game) const override {
    return table_.seats_in(game.tournament->number, game.players_at_start());
  }
  void on_adopted(const GameHeader& game) override;
  void on_result(const FinishedGame& finished, Instant now) override;
  Instant play_on(Instant now) override;

  std::optional<LadderTable::Pair> next_pair(Instant now);
  void start_pair(LadderTable::Pair pair, Instant now);

  LadderTable table_;
  Openings openings_;
  std::vector<Return> returns_;
};

}  // namespace inarow::server
