#pragma once

#include <cstdlib>
#include <optional>

#include "server/sql/sqlite.hpp"
#include "server/store/lease.hpp"
#include "server/store/store.hpp"
#include "tests/support/temp_folder.hpp"

namespace inarow::test {

/// Of the PostgreSQL that `scripts/test` has started, if it has.
inline std::optional<std::string> postgres_url() {
  const char* const folder = std::getenv("INAROW_TEST_POSTGRES");
  if (folder == nullptr) return std::nullopt;
  return "postgresql://tester@/postgres?host=" + std::string(folder);
}

/// A schema of its own there, which stands in for an empty database.
inline server::sql::DatabaseUrl make_empty_schema() {
  using server::sql::DatabaseUrl;
  const std::string url = postgres_url().value();
  const std::string schema = "test_" + base32(secure_random(), 12);
  server::sql::connect({DatabaseUrl::parse(url).value()})->execute("CREATE SCHEMA " + schema);
  return DatabaseUrl::parse(url + "&options=-csearch_path%3D" + schema).value();
}

/// An empty database: a file, or with INAROW_TEST_STORE set, PostgreSQL. CTest runs the tests that
/// use one both ways.
class TestDatabase {
 public:
  static bool is_postgres() { return std::getenv("INAROW_TEST_STORE") != nullptr; }

  explicit TestDatabase(std::string file) : file_(std::move(file)) {
    if (is_postgres()) url_ = make_empty_schema();
  }

  /// In place of the one before, as after a restart.
  server::Store& open() {
    store_.reset();
    if (!url_) return store_.emplace(file_, server::Store::Durability::crash);
    if (!lease_.emplace(*url_, std::chrono::minutes{10}).try_take()) {
      throw std::logic_error("a lease that was given up is not vacant");
    }
    return store_.emplace(*lease_);
  }

  server::Store& store() { return store_.value(); }
  const std::optional<server::sql::DatabaseUrl>& url() const { return url_; }

  server::Source source() const {
    return url_ ? server::Source(server::sql::Login{*url_}) : server::Source(file_);
  }

  /// For looking behind the store's back.
  std::unique_ptr<server::sql::Connection> connect() const {
    if (url_) return server::sql::connect({*url_});
    return std::make_unique<server::sql::Sqlite>(file_, server::sql::Sqlite::Mode::write);
  }

 private:
  std::string file_;
  std::optional<server::sql::DatabaseUrl> url_;
  std::optional<server::Lease> lease_;
  std::optional<server::Store> store_;
};

}  // namespace inarow::test
