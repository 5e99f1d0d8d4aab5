#pragma once

#include "server/model/rows.hpp"
#include "server/sql/sql.hpp"

namespace inarow::server {

/// Reads what the core starts from, and replays the live games through the engine. Throws Damage
/// for rows that do not fit together.
Recovered recover(sql::Connection& database);

}  // namespace inarow::server
