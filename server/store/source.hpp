#pragma once

#include <concepts>
#include <filesystem>
#include <variant>

#include "server/sql/postgres.hpp"

namespace inarow::server {

/// Where a database is, for those who read it: an SQLite file, or PostgreSQL.
class Source {
 public:
  Source(const std::convertible_to<std::filesystem::path> auto& file)
      : place_(std::filesystem::path(file)) {}
  explicit Source(sql::Login login) : place_(std::move(login)) {}

  /// Empty for PostgreSQL.
  std::filesystem::path file() const;
  /// For messages.
  std::string name() const;

  /// Throws unless it is an inarow database that this version can read.
  std::unique_ptr<sql::Connection> open_for_reading() const;

 private:
  std::variant<std::filesystem::path, sql::Login> place_;
};

}  // namespace inarow::server
