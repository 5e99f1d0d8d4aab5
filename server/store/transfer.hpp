#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "server/sql/database_url.hpp"

/// Copies one moment of a database between an SQLite file and PostgreSQL, and keeps the copy only
/// if it reads back. The source is not changed. `between_steps` may throw, to give up.
namespace inarow::server {

/// `file` is of today's version, and `certificate` is empty or the text of its tls.pem. The
/// database must hold no data, and have no server. It gets all or nothing.
void copy_to_postgres(const std::filesystem::path& file, const std::string& certificate,
                      const sql::DatabaseUrl& to, const std::function<void()>& between_steps);

/// `file` must not exist. Returns the text for its tls.pem, if there is one.
std::string copy_from_postgres(const sql::DatabaseUrl& from, const std::filesystem::path& file,
                               const std::function<void()>& between_steps);

/// Whether a server holds its lease.
bool is_served(const sql::DatabaseUrl& database);

}  // namespace inarow::server
