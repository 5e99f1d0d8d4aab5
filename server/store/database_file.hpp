#pragma once

#include <filesystem>

#include "server/sql/sqlite.hpp"
#include "server/store/store.hpp"

/// What is particular to a database in an SQLite file.
namespace inarow::server {

/// Throws, with a message for the operator, unless this is an inarow database that this version can
/// read. Returns its schema version.
int check_version(sql::Sqlite& database);

/// Throws Damage unless SQLite finds the file's structure sound.
void check_structure(sql::Sqlite& database);

/// Creates the file or brings it up to date, if need be, and reads what the core starts from.
Recovered recover_file(const std::filesystem::path& path);

std::unique_ptr<sql::Connection> open_for_writing(const std::filesystem::path& path,
                                                  Store::Durability durability);

/// Throws DatabaseLocked if that is what `error` means.
void throw_if_locked(const std::filesystem::path& path, const std::exception& error);

/// What `error` says, and what to do about it if SQLite's cause tells that.
std::string with_advice(const std::exception& error);

/// Throws the exception that is being handled, in words for the operator.
[[noreturn]] void explain_failure_to_open(const std::filesystem::path& path);

}  // namespace inarow::server
