#pragma once

#include "server/model/effects.hpp"
#include "server/store/columns.hpp"

/// Answers queries about tournaments. Each throws Damage for rows that do not fit together.
namespace inarow::server {

/// For a GetTournament. It reads the stored standings, and the games only if a ruling has changed
/// what one counts as.
Refusable<v1::Tournament> read_report(sql::Connection& database, const Query& query);

/// For a ListTournaments.
Refusable<v1::TournamentList> read_summaries(sql::Connection& database, const Query& query);

/// For a GetSeason.
Refusable<v1::Season> read_season(sql::Connection& database, const Query& query);

/// For a CreateTournament or an Arbitrate.
Precedents read_precedents(sql::Connection& database, const v1::ClientMessage& request);

}  // namespace inarow::server
