#include "server/sql/sqlite.hpp"

#include <SQLiteCpp/Statement.h>
#include <sqlite3.h>

#include <tuple>

namespace inarow::server::sql {
namespace {

constexpr int busy_timeout_ms = 5000;

/// SQLite otherwise takes a global lock for each allocation, to keep statistics that nobody reads.
/// This works only before the library's first use.
[[maybe_unused]] const int statistics_off = sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);

int flags_for(Sqlite::Mode mode) {
  if (mode == Sqlite::Mode::read) return SQLite::OPEN_READONLY;
  return SQLite::OPEN_READWRITE | (mode == Sqlite::Mode::create ? SQLite::OPEN_CREATE : 0);
}

class SqliteStatement final : public Statement {
 public:
  SqliteStatement(SQLite::Database& database, const std::string& text)
      : statement_(database, text) {}

  void reset() override {
    statement_.tryReset();
    bound_ = 0;
  }
  void bind_null() override { statement_.bind(++bound_); }
  void bind_truth(bool truth) override { bind_number(truth ? 1 : 0); }
  void bind_number(std::int64_t number) override { statement_.bind(++bound_, number); }
  void bind_real(double number) override { statement_.bind(++bound_, number); }
  // SQLite need make no copy of an empty one.
  void bind_text(const std::string& text) override {
    text.empty() ? statement_.bindNoCopy(++bound_, "") : statement_.bind(++bound_, text);
  }
  void bind_bytes(std::string_view bytes) override {
    statement_.bind(++bound_, static_cast<const void*>(bytes.data()),
                    static_cast<int>(bytes.size()));
  }

  void run() override { statement_.exec(); }
  void run_on_one_row(void (*refuse)()) override {
    if (statement_.exec() != 1) refuse();
  }

  bool step() override { return statement_.executeStep(); }
  bool is_null(int column) override { return statement_.isColumnNull(column); }
  std::int64_t number(int column) override { return statement_.getColumn(column).getInt64(); }
  double real(int column) override { return statement_.getColumn(column).getDouble(); }
  std::string text(int column) override { return statement_.getColumn(column).getString(); }

 private:
  SQLite::Statement statement_;
  int bound_ = 0;
};

}  // namespace

Sqlite::Sqlite(const std::filesystem::path& file, Mode mode)
    : database_(file.string(), flags_for(mode) | SQLite::OPEN_NOMUTEX, busy_timeout_ms) {}

Prepared Sqlite::prepare(const std::string& statement) {
  return std::make_unique<SqliteStatement>(database_, statement);
}

void Sqlite::begin(Access access) {
  database_.exec(access == Access::write ? "BEGIN IMMEDIATE" : "BEGIN");
}

void Sqlite::commit() { database_.exec("COMMIT"); }

// Some failures have rolled it back already.
void Sqlite::roll_back() noexcept { std::ignore = database_.tryExec("ROLLBACK"); }

}  // namespace inarow::server::sql
