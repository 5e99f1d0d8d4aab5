#pragma once

#include <string>

#include "server/sql/sql.hpp"

namespace inarow::server {

/// tests/server/store/fixtures has a database of each version.
inline constexpr int schema_version = 9;

/// Brings the tables of `version` up to `schema_version`; for SQLite, 0 is an empty database. The
/// caller holds a transaction, and notes the new version. Throws Damage for rows that cannot be
/// brought along.
void migrate(sql::Connection& database, int version);

/// Throws, with a message for the operator, if `version` is later than this one can read.
void refuse_newer(const std::string& name, std::int64_t version);

}  // namespace inarow::server
