#include "server/store/store.hpp"

#include <SQLiteCpp/Transaction.h>
#include <fmt/format.h>
#include <sqlite3.h>

#include "common/identity/home.hpp"
#include "server/store/columns.hpp"
#include "server/store/ladders.hpp"
#include "server/store/recent_moves.hpp"
#include "server/store/recovery.hpp"
#include "server/store/schema.hpp"
#include "server/store/scores.hpp"
#include "server/store/tournaments.hpp"

namespace inarow::server {
namespace {

constexpr int busy_timeout_ms = 5000;

/// SQLite otherwise takes a global lock for each allocation, to keep statistics that nobody reads.
/// This works only before the library's first use.
[[maybe_unused]] const int statistics_off = sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);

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
    SQLite::Database database(draft.string(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE);
    SQLite::Transaction transaction(database);
    migrate(database);
    transaction.commit();
    database.exec("PRAGMA journal_mode = WAL");
  }
  // It holds invitation codes. SQLite gives its other files the same mode.
  using std::filesystem::perms;
  std::filesystem::permissions(draft, perms::owner_read | perms::owner_write);
  std::filesystem::rename(draft, path);
  sync_folder(path.parent_path());
}

/// Brings a database of an earlier version up to date, but only if it then reads back.
Recovered upgrade(const std::filesystem::path& path) {
  SQLite::Database database(path.string(), SQLite::OPEN_READWRITE, busy_timeout_ms);
  sqlite3_db_config(database.getHandle(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
  SQLite::Transaction transaction(database, SQLite::TransactionBehavior::IMMEDIATE);
  migrate(database);
  Recovered recovered = recover(database);
  transaction.commit();
  return recovered;
}

void throw_if_locked(const std::filesystem::path& path, const std::exception& error) {
  const auto* const failure = dynamic_cast<const SQLite::Exception*>(&error);
  if (failure == nullptr || failure->getErrorCode() != SQLITE_BUSY) return;
  throw DatabaseLocked(
      fmt::format("another program has locked {} for writing. End its transaction, or close it",
                  path.string()));
}

std::runtime_error damaged(const std::filesystem::path& path, const char* cause) {
  return std::runtime_error(
      fmt::format("{} is damaged ({}) and has not been changed. Restore a backup, or move it away, "
                  "with any -wal file beside it, to start afresh",
                  path.string(), cause));
}

}  // namespace

class Store::Writer {
 public:
  Writer(const std::filesystem::path& path, Durability durability)
      : database_(open(path, durability)) {
    SQLite::Transaction transaction(database_, SQLite::TransactionBehavior::IMMEDIATE);
    moves_.take_over();
    scores_.take_over();
    transaction.commit();
  }

  void commit(std::span<const Write> batch) {
    SQLite::Transaction transaction(database_, SQLite::TransactionBehavior::IMMEDIATE);
    for (const Write& write : batch) std::visit(*this, write);
    moves_.end_batch();
    scores_.end_batch();
    transaction.commit();
  }

  void operator()(const PlayerRow& row) {
    Binder{player_}(row.id, row.name.text, row.name.key, row.token, row.bot, row.muted, row.ban,
                    row.deleted, row.former_keys)
        .exec();
    if (row.deleted) scores_.erase(row.id);
  }

  void operator()(const BanRow& row) {
    (row.reason ? Binder{ban_}(row.network, row.reason) : Binder{drop_ban_}(row.network)).exec();
  }

  void operator()(const ScoreRow& row) { scores_.write(row); }

  void operator()(const InvitationRow& row) {
    Binder{invitation_}(row.code, row.settings, row.host, row.seek, row.side == Side::b,
                        row.expires_unix_ms, row.settings.start)
        .exec();
  }

  void operator()(const DropInvitation& drop) {
    constexpr int most_spent = 100'000;
    Binder{drop_invitation_}(drop.code).exec();
    Binder{spent_invitation_}(drop.code, drop.fate).exec();
    Binder{forget_invitations_}(database_.getLastInsertRowid() - most_spent).exec();
  }

  void operator()(const GameRow& row) {
    moves_.forget(row.header.id);
    Binder{live_game_}(row).exec();
  }

  void operator()(const AddMove& add) { moves_.add(add); }

  void operator()(const SlowTurn& turn) {
    change_live_game(Binder{slow_turn_}(turn.began, turn.game));
  }
  void operator()(const ServedRow& row) { Binder{served_}(row.time).exec(); }

  void operator()(const FinishedGameRow& row) {
    const GameHeader& header = row.game.header;
    moves_.forget(header.id);
    change_live_game(Binder{drop_live_game_}(header.id));
    const BySide<std::int64_t> previous{latest_game_of(header.seats.a.player),
                                        latest_game_of(header.seats.b.player)};
    Binder{finished_game_}(row, previous.a, previous.b).exec();
    const std::int64_t number = database_.getLastInsertRowid();
    for (const Side side : both_sides) {
      const PlayerId player = header.seats[side].player;
      latest_games_[static_cast<std::size_t>(player)] = number;
      Binder{set_latest_game_}(player, number).exec();
    }
  }

  void operator()(const TournamentRow& row) { tournaments_.write(row); }
  void operator()(const EntrantRow& row) { tournaments_.write(row); }
  void operator()(const RemovalRow& row) { tournaments_.write(row); }
  void operator()(const RoundRow& row) { tournaments_.write(row); }
  void operator()(const TallyRow& row) { tournaments_.write(row); }
  void operator()(const VersionRow& row) { ladders_.write(row); }
  void operator()(const RivalryRow& row) { ladders_.write(row); }

 private:
  static SQLite::Database open(const std::filesystem::path& path, Durability durability) {
    // One thread at a time uses it, so it needs no lock of its own.
    SQLite::Database database(path.string(), SQLite::OPEN_READWRITE | SQLite::OPEN_NOMUTEX,
                              busy_timeout_ms);
    // Some systems' SQLite writes zeros over each page that it frees, which is one write more.
    database.exec("PRAGMA secure_delete = FAST");
    database.exec("PRAGMA journal_mode = WAL");
    database.exec(durability == Durability::power_cut ? "PRAGMA synchronous = FULL"
                                                      : "PRAGMA synchronous = OFF");
    // On macOS a plain sync leaves a commit in the drive's cache. Elsewhere this does nothing.
    database.exec("PRAGMA fullfsync = ON");
    database.exec(fmt::format("PRAGMA journal_size_limit = {}", usual_log_bytes));
    return database;
  }

  std::int64_t latest_game_of(PlayerId player) {
    const auto index = static_cast<std::size_t>(player);
    if (index >= latest_games_.size()) latest_games_.resize(index + 1);
    if (latest_games_[index] == 0 && Binder{get_latest_game_}(player).executeStep()) {
      latest_games_[index] = RowReader(get_latest_game_).number();
      get_latest_game_.reset();
    }
    return latest_games_[index];
  }

  SQLite::Database database_;
  MoveWriter moves_{database_};
  ScoreWriter scores_{database_};
  TournamentWriter tournaments_{database_};
  LadderWriter ladders_{database_};
  /// By player; 0 until it has been read.
  std::vector<std::int64_t> latest_games_;
  SQLite::Statement player_{
      database_,
      insertion("REPLACE", "players",
                "id, name, name_key, token_hash, bot, muted, ban, deleted, former_keys")};
  SQLite::Statement ban_{database_, insertion("REPLACE", "bans", "network, reason")};
  SQLite::Statement drop_ban_{database_, "DELETE FROM bans WHERE network = ?"};
  SQLite::Statement invitation_{
      database_,
      insertion("INSERT", "invitations",
                "code, " + settings_columns + ", host, seek, host_is_b, expires_unix_ms, start")};
  SQLite::Statement drop_invitation_{database_, "DELETE FROM invitations WHERE code = ?"};
  SQLite::Statement spent_invitation_{database_,
                                      insertion("INSERT", "spent_invitations", "code, fate")};
  SQLite::Statement forget_invitations_{database_,
                                        "DELETE FROM spent_invitations WHERE number <= ?"};
  SQLite::Statement live_game_{database_, insertion("REPLACE", "live_games", game_columns)};
  SQLite::Statement slow_turn_{database_, "UPDATE live_games SET turn_began_ms = ? WHERE id = ?"};
  SQLite::Statement served_{database_, "UPDATE service SET served_ms = ?"};
  SQLite::Statement drop_live_game_{database_, "DELETE FROM live_games WHERE id = ?"};
  SQLite::Statement finished_game_{
      database_, insertion("INSERT", "games", finished_game_columns + ", a_previous, b_previous")};
  SQLite::Statement get_latest_game_{database_, "SELECT game FROM latest_games WHERE player = ?"};
  SQLite::Statement set_latest_game_{database_,
                                     insertion("REPLACE", "latest_games", "player, game")};
};

Store::Store(const std::filesystem::path& path, Durability durability) : path_(path) {
  try {
    if (!std::filesystem::exists(path)) create(path);
    // All checks come first, on a connection that cannot write, nor checkpoint when it closes.
    SQLite::Database untouched(path.string(), SQLite::OPEN_READONLY, busy_timeout_ms);
    const bool current = check_version(untouched) == schema_version;
    check_structure(untouched);
    recovered_ = current ? recover(untouched) : upgrade(path);
    writer_ = std::make_unique<Writer>(path, durability);
  } catch (const Damage& damage) {
    throw damaged(path, damage.what());
  } catch (const SQLite::Exception& error) {
    throw_if_locked(path, error);
    const int code = error.getErrorCode();
    if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB || code == SQLITE_ERROR) {
      throw damaged(path, error.what());
    }
    throw std::runtime_error(
        fmt::format("cannot open {}: {}. Check its permissions and the free space", path.string(),
                    error.what()));
  }
}

Store::~Store() = default;

void Store::commit(std::span<const Write> batch) {
  try {
    writer_->commit(batch);
  } catch (const std::exception& error) {
    throw_if_locked(path_, error);
    throw std::runtime_error(
        fmt::format("cannot save to {}: {}. Nothing that a player has seen is lost: free some "
                    "space or mend the disk, and start again",
                    path_.string(), error.what()));
  }
}

}  // namespace inarow::server
