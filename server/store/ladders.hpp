#pragma once

#include <span>

#include "server/model/rows.hpp"
#include "server/sql/sql.hpp"

namespace inarow::server {

/// What a ladder has beyond any tournament. It reads no game. Throws Damage for rows that do not
/// fit together.
StoredLadder read_ladder(sql::Connection& database, const TournamentRow& row,
                         std::span<const PlayerId> entrants);

}  // namespace inarow::server
