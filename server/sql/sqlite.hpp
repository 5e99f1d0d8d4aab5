#pragma once

#include <SQLiteCpp/Database.h>

#include <filesystem>

#include "server/sql/sql.hpp"

namespace inarow::server::sql {

/// A connection to a file. A failure is an SQLite::Exception, and a lock is waited for for 5 s.
class Sqlite final : public Connection {
 public:
  enum class Mode : std::uint8_t { read, write, create };

  Sqlite(const std::filesystem::path& file, Mode mode);

  SQLite::Database& native() { return database_; }

  Dialect dialect() const override { return Dialect::sqlite; }
  Prepared prepare(const std::string& statement) override;
  void execute(const std::string& script) override { database_.exec(script); }

 private:
  void begin(Access access) override;
  void commit() override;
  void roll_back() noexcept override;

  SQLite::Database database_;
};

}  // namespace inarow::server::sql
