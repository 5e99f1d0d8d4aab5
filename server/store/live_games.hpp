#pragma once

#include "common/protocol/wire.hpp"
#include "server/sql/sql.hpp"

/// Games in play as the database has them, for readers that must not wait for the game thread. The
/// clocks are as they stood at the last move. Each call is made inside a transaction.
namespace inarow::server {

std::optional<v1::Game> read_live_game(sql::Connection& database, const GameId& id);

/// The public ones, newest first. Only those of `tournament`, unless that is empty.
v1::GameList read_live_games(sql::Connection& database, const std::string& cursor, int size,
                             const std::string& tournament);

}  // namespace inarow::server
