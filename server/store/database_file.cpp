#include "server/store/database_file.hpp"

#include <fmt/format.h>
#include <sqlite3.h>

#include "common/identity/home.hpp"
#include "common/text/unicode.hpp"
#include "server/store/columns.hpp"
#include "server/store/recovery.hpp"
#include "server/store/schema.hpp"

namespace inarow::server {
namespace {

/// Kept in `PRAGMA application_id`: "INRW".
constexpr int application_id = 0x494E5257;

void migrate_file(sql::Sqlite& database) {
  migrate(database, static_cast<int>(number_from(database, "PRAGMA user_version")));
  database.execute(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}",
                               application_id, schema_version));
}

/// Builds the database under another name, so that a crash cannot leave half of one behind.
void create(const std::filesystem::path& path) {
  const std::filesystem::path draft = path.string() + ".new";
  // An empty log is what any look at a database leaves. One with commits in it is somebody's data.
  const std::string log = path.string() + "-wal";
  if (std::filesystem::exists(log) && !std::filesystem::is_empty(log)) {
    throw std::runtime_error(
        fmt::format("{} is gone, but {} still holds its latest games. Put the first back, or move "
                    "the second away too to start afresh",
                    path.string(), log));
  }
  for (const char* suffix : {"", "-journal", "-wal", "-shm"}) {
    if (*suffix != '\0') std::filesystem::remove(path.string() + suffix);
    std::filesystem::remove(draft.string() + suffix);
  }
  {
    sql::Sqlite database(draft, sql::Sqlite::Mode::create);
    sql::Transaction transaction(database, sql::writing);
    migrate_file(database);
    transaction.commit();
    database.execute("PRAGMA journal_mode = WAL");
  }
  // It holds invitation codes. SQLite gives its other files the same mode.
  using std::filesystem::perms;
  std::filesystem::permissions(draft, perms::owner_read | perms::owner_write);
  std::filesystem::rename(draft, path);
  sync_folder(path.parent_path());
}

/// Brings a database of an earlier version up to date, but only if it then reads back.
Recovered upgrade(const std::filesystem::path& path) {
  sql::Sqlite database(path, sql::Sqlite::Mode::write);
  sqlite3_db_config(database.native().getHandle(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
  sql::Transaction transaction(database, sql::writing);
  migrate_file(database);
  Recovered recovered = recover(database);
  transaction.commit();
  return recovered;
}

std::runtime_error damaged(const std::filesystem::path& path, const char* cause) {
  return std::runtime_error(
      fmt::format("{} is damaged ({}) and has not been changed. Restore a backup, or move it away, "
                  "with any -wal file beside it, to start afresh",
                  path.string(), cause));
}

}  // namespace

int check_version(sql::Sqlite& database) {
  const std::int64_t version = number_from(database, "PRAGMA user_version");
  if (number_from(database, "PRAGMA application_id") != application_id || version < 1) {
    throw Damage("it is not an inarow database");
  }
  refuse_newer(database.native().getFilename(), version);
  return static_cast<int>(version);
}

void check_structure(sql::Sqlite& database) {
  const std::string verdict = database.native().execAndGet("PRAGMA quick_check(1)").getString();
  if (verdict != "ok") throw Damage(printable(verdict, 120));
}

Recovered recover_file(const std::filesystem::path& path) {
  if (!std::filesystem::exists(path)) create(path);
  // All checks come first, on a connection that cannot write, nor checkpoint when it closes.
  sql::Sqlite untouched(path, sql::Sqlite::Mode::read);
  const bool current = check_version(untouched) == schema_version;
  check_structure(untouched);
  return current ? recover(untouched) : upgrade(path);
}

std::unique_ptr<sql::Connection> open_for_writing(const std::filesystem::path& path,
                                                  Store::Durability durability) {
  auto database = std::make_unique<sql::Sqlite>(path, sql::Sqlite::Mode::write);
  // Some systems' SQLite writes zeros over each page that it frees, which is one write more.
  database->execute("PRAGMA secure_delete = FAST");
  database->execute("PRAGMA journal_mode = WAL");
  // NORMAL syncs only around a checkpoint, which is what keeps the file whole through a power cut.
  database->execute(durability == Store::Durability::power_cut ? "PRAGMA synchronous = FULL"
                                                               : "PRAGMA synchronous = NORMAL");
  // On macOS a plain sync leaves a commit in the drive's cache. Elsewhere this does nothing.
  database->execute("PRAGMA fullfsync = ON");
  database->execute(fmt::format("PRAGMA journal_size_limit = {}", Store::usual_log_bytes));
  return database;
}

void throw_if_locked(const std::filesystem::path& path, const std::exception& error) {
  const auto* const failure = dynamic_cast<const SQLite::Exception*>(&error);
  if (failure == nullptr || failure->getErrorCode() != SQLITE_BUSY) return;
  throw DatabaseLocked(
      fmt::format("another program has locked {} for writing. End its transaction, or close it",
                  path.string()));
}

std::string with_advice(const std::exception& error) {
  std::string cause = error.what();
  const auto* const failure = dynamic_cast<const SQLite::Exception*>(&error);
  if (failure == nullptr) return cause;
  // The index of the log is the first file to grow, and has a code of its own for a full disk.
  const bool no_room = failure->getExtendedErrorCode() == SQLITE_IOERR_SHMSIZE;
  switch (no_room ? SQLITE_FULL : failure->getErrorCode()) {
    case SQLITE_FULL: return cause + ". Free some space";
    case SQLITE_IOERR: return cause + ". Check the disk, and any limit on the size of files";
    case SQLITE_CANTOPEN:
    case SQLITE_READONLY: return cause + ". Check its permissions, and those of its folder";
    case SQLITE_CORRUPT: return cause + ". Restore a backup";
    default: return cause;
  }
}

void explain_failure_to_open(const std::filesystem::path& path) {
  try {
    throw;
  } catch (const Damage& damage) {
    throw damaged(path, damage.what());
  } catch (const SQLite::Exception& error) {
    throw_if_locked(path, error);
    const int code = error.getErrorCode();
    if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB || code == SQLITE_ERROR) {
      throw damaged(path, error.what());
    }
    throw std::runtime_error(fmt::format("cannot open {}: {}", path.string(), with_advice(error)));
  }
}

}  // namespace inarow::server
