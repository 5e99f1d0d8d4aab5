#pragma once

#include "server/core/lobby/matchmaker.hpp"
#include "server/core/tournament/broadcast.hpp"

/// Pages of what is going on now. A cursor is the key of the last entry sent, so entries that come
/// and go between two pages shift nothing.
namespace inarow::server {

Refusable<v1::SeekList> list_seeks(const Matchmaker& matchmaker, const Connection& asker,
                                   const v1::Page& page);
v1::PlayerList list_players(const Roster& roster, const v1::ListPlayers& request,
                            const Abilities& reader);
v1::LiveGameList list_live_games(Tables& tables, Roster& roster, const v1::Page& page);
v1::LiveGameList list_boards(const Broadcast* tournament, Tables& tables, Roster& roster,
                             const v1::Page& page);

/// The first rows of the three lists, for the lobby. Addresses take turns, so that none fills one.
/// There is no next page, so the rows are chosen among those that the reader may see.
void add_lobby_rows(v1::Lobby& rows, const Matchmaker& matchmaker, Tables& tables, Roster& roster,
                    const Abilities& reader);

Refusable<v1::Profile> profile_of(const std::string& name, Tables& tables, Roster& roster,
                                  std::int64_t unix_ms);

}  // namespace inarow::server
