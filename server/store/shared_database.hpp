#pragma once

#include <string>

#include "server/sql/sql.hpp"

/// What is particular to a database in PostgreSQL. Its tables are those of an SQLite file, and two
/// more: `inarow` has the schema's version and the servers' certificate, and `lease` says who
/// serves.
namespace inarow::server {

/// Conditions on the row of `lease`.
inline const std::string lease_has_run_out = "expires < clock_timestamp()";
std::string lease_is_vacant(const sql::Connection& database);

/// The schema's version, or 0 if there are no tables. Throws, with a message for the operator, if
/// the database is not ours, is from a newer version or cannot hold every name. `name` is for that.
int shared_version(sql::Connection& database, const std::string& name);

/// The cluster, database and schema. It is the same by whatever URL they are reached, and on a
/// replica that has been promoted.
std::string shared_identity(sql::Connection& database);

/// Makes the tables of an empty database, all or none. They are of the first version that
/// PostgreSQL has had, so `migrate_shared` follows.
void create_shared(sql::Connection& database);

/// Brings them up to date, inside the caller's transaction.
void migrate_shared(sql::Connection& database, const std::string& name);

/// With its key, in PEM. Empty until a server has needed one.
std::string shared_certificate(sql::Connection& database);
void set_shared_certificate(sql::Connection& database, const std::string& text);

/// Throws the exception that is being handled, in words for the operator.
[[noreturn]] void explain_failure_to_use(const std::string& name);

}  // namespace inarow::server
