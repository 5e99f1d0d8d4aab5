#pragma once

#include <span>

#include "server/model/tournament/crosstable.hpp"
#include "server/model/tournament/ladder_table.hpp"

/// A tournament as the protocol shows it.
namespace inarow::server {

struct TournamentProgress {
  int entrants = 0;
  int round = 0;
  int games_finished = 0;
  /// As in `Crosstable`.
  int extra_games = 0;
};

/// Without the description. It has the code only if it is listed, or is for an arbiter.
v1::TournamentSummary summary_of(const TournamentRow& row, const std::string& organiser,
                                 TournamentProgress progress, bool for_arbiter);

inline TournamentProgress progress_of(const Crosstable& table) {
  return {table.entrants, table.round(), table.games_finished, table.extra_games};
}

struct ListedEntrant {
  PlayerId id{};
  v1::Player player;
  bool removed = false;
  v1::Attendance attendance = v1::ATTENDANCE_UNSPECIFIED;
};

/// In these, `entrants` are in the order in which they entered. Whoever was removed comes last.
v1::Tournament report_of(v1::TournamentSummary summary, const Crosstable& table,
                         std::span<const ListedEntrant> entrants);

/// An arena, with a sheet for each entrant.
v1::Tournament report_of(v1::TournamentSummary summary, std::span<const Sheet> sheets,
                         std::span<const ListedEntrant> entrants);

/// By rating; those whose version has yet to play come after the others.
v1::Tournament report_of(v1::TournamentSummary summary, const LadderTable& table,
                         std::span<const ListedEntrant> entrants);

}  // namespace inarow::server
