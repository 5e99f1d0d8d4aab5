#pragma once

#include "server/model/rows.hpp"

namespace SQLite {
class Database;
}

namespace inarow::server {

/// Throws, with a message for the operator, unless this is an inarow database that this version can
/// read. Returns its schema version.
int check_version(SQLite::Database& database);

/// Throws Damage unless SQLite finds the file's structure sound.
void check_structure(SQLite::Database& database);

/// Reads what the core starts from, and replays the live games through the engine. Throws Damage
/// for rows that do not fit together.
Recovered recover(SQLite::Database& database);

}  // namespace inarow::server
