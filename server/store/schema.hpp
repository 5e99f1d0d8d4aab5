#pragma once

namespace SQLite {
class Database;
}

namespace inarow::server {

/// Kept in `PRAGMA user_version`. tests/server/store/fixtures has a database of each version.
inline constexpr int schema_version = 4;

/// Kept in `PRAGMA application_id`: "INRW".
inline constexpr int application_id = 0x494E5257;

/// Brings an empty database, or one of an earlier version, up to `schema_version`. The caller holds
/// a transaction. Throws Damage for rows that cannot be brought along.
void migrate(SQLite::Database& database);

}  // namespace inarow::server
