#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "server/sql/postgres.hpp"

/// Copies one moment of a database between an SQLite file and PostgreSQL, and keeps the copy only
/// if it reads back. The source is not changed. The login's `gives_up` ends the copy.
namespace inarow::server {

/// `file` is of today's version, and `certificate` is empty or the text of its tls.pem. The
/// database must hold no data, and have no server. It gets all or nothing.
void copy_to_postgres(const std::filesystem::path& file, const std::string& certificate,
                      const sql::Login& to);

/// `file` must not exist. Returns the text for its tls.pem, if there is one.
std::string copy_from_postgres(const sql::Login& from, const std::filesystem::path& file);

/// Whether a server holds its lease.
bool is_served(const sql::Login& database);

}  // namespace inarow::server
