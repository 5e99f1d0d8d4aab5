#pragma once

#include <cstdint>

#include "common/protocol/wire.hpp"
#include "server/sql/sql.hpp"

namespace inarow::server {

/// A page of a leaderboard. Its cursor is one that an earlier page gave, or `#` and the rank to
/// start at.
Refusable<v1::Leaderboard> read_leaderboard(sql::Connection& database,
                                            const v1::GetLeaderboard& request,
                                            std::int64_t unix_ms);

}  // namespace inarow::server
