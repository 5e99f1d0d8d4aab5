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
};

/// It has the code only if it is listed, or `viewer` is the organiser.
v1::TournamentSummary summary_of(const TournamentRow& row, const std::string& organiser,
                                 TournamentProgress progress, std::optional<PlayerId> viewer);

inline TournamentProgress progress_of(const Crosstable& table) {
  return {table.entrants, table.round(), table.games_finished};
}

struct ListedEntrant {
  PlayerId id{};
  v1::Player player;
  bool removed = false;
};

/// `entrants` are in the order in which they entered.
v1::Tournament report_of(v1::TournamentSummary summary, const Crosstable& table,
                         std::span<const ListedEntrant> entrants);

/// By rating; those whose version has yet to play, and those who were removed, come last.
v1::Tournament report_of(v1::TournamentSummary summary, const LadderTable& table,
                         std::span<const ListedEntrant> entrants);

}  // namespace inarow::server
