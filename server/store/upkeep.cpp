#include "server/store/upkeep.hpp"

#include <SQLiteCpp/Backup.h>
#include <sqlite3.h>

#include <algorithm>

#include "common/time/instant.hpp"
#include "server/model/tournament/plan.hpp"
#include "server/store/columns.hpp"
#include "server/store/database_file.hpp"
#include "server/store/schema.hpp"
#include "server/store/tournaments.hpp"

namespace inarow::server {
namespace {

/// A slot is its pairing's number times the games of a meeting, plus its index there.
void renumber_slots(sql::Connection& database, const std::string& id, int before, int after) {
  for (const std::string table : {"games", "live_games"}) {
    // By way of negative numbers, since no two games may ever have one slot.
    run_once(
        database,
        "UPDATE " + table + " SET slot = -1 - (slot / ?2 * ?3 + slot % ?2) WHERE tournament = ?1",
        id, before, after);
    run_once(database, "UPDATE " + table + " SET slot = -1 - slot WHERE tournament = ?", id);
  }
}

/// Somebody who connected to an earlier run may have taken the name, and now loses it.
PlayerId set_aside(sql::Connection& database, const Name& name) {
  const auto statement = database.prepare(
      "INSERT INTO players (name, name_key, kind, bot) VALUES (?1, ?2, ?3, 0) "
      "ON CONFLICT (name_key) DO UPDATE SET name = ?1, password = '', kind = ?3 RETURNING id");
  Binder{statement}(name.text, name.key, AccountKind::set_aside).step();
  const auto player = RowReader(statement).number<PlayerId>();
  run_once(database, "DELETE FROM devices WHERE player = ?", player);
  return player;
}

/// Adds the entrants and games that the stored tournament lacks, all or none, and has it run again.
void extend(const std::filesystem::path& path, const OwnTournament& wanted) {
  sql::Sqlite database(path, sql::Sqlite::Mode::write);
  sql::Transaction transaction(database, sql::writing);
  auto stored = read_tournament(database, wanted.id);
  if (!stored) return;
  const auto known = static_cast<int>(stored->entrants.size());
  const auto games = static_cast<int>(stored->row.plan.games());
  if (known >= std::ssize(wanted.entrants) && std::cmp_greater_equal(games, wanted.plan.games()))
    return;

  renumber_slots(database, wanted.id, games, static_cast<int>(wanted.plan.games()));
  TournamentWriter writer(database);
  stored->row.state = v1::TOURNAMENT_STATE_RUNNING;
  stored->row.plan = without_openings(wanted.plan);
  stored->row.openings = openings_of(wanted.plan);
  writer.write(stored->row);
  const bool is_paired = !stored->pairings.empty();
  for (int late = known; late < std::ssize(wanted.entrants); ++late) {
    writer.write(EntrantRow{wanted.id, late, set_aside(database, wanted.entrants[late].name)});
    const int opponents = wanted.plan.format() == v1::FORMAT_GAUNTLET ? 1 : late;
    for (int other = 0; other < opponents; ++other) {
      stored->pairings.push_back((late + other) % 2 == 1 ? Pairing{1, other, late}
                                                         : Pairing{1, late, other});
    }
  }
  if (is_paired) writer.write(RoundRow{wanted.id, stored->pairings});
  transaction.commit();
}

}  // namespace

bool is_outdated(const std::filesystem::path& database) {
  sql::Sqlite untouched(database, sql::Sqlite::Mode::read);
  return check_version(untouched) < schema_version;
}

void call_off_everything(const std::filesystem::path& database) {
  Store store(database);
  std::vector<Write> rows;
  for (const GameRow& game : store.recovered().games) {
    rows.emplace_back(FinishedGameRow{
        game, {Result::voided, Reason::abandoned}, {}, game.header.started_unix_ms});
  }
  for (const InvitationRow& invitation : store.recovered().invitations) {
    rows.emplace_back(DropInvitation{invitation.code, invitation.expires_unix_ms > unix_ms_now()
                                                          ? v1::Invitation::FATE_WITHDRAWN
                                                          : v1::Invitation::FATE_EXPIRED});
  }
  for (const ChallengeRow& challenge : store.recovered().challenges)
    rows.emplace_back(DropChallenge{challenge.owner, challenge.seek});
  for (const RematchRow& rematch : store.recovered().rematches)
    rows.emplace_back(DropRematch{rematch.game});
  store.commit(rows);
}

std::string set_up(const std::filesystem::path& database, const OwnTournament& tournament,
                   Store::Durability durability) {
  if (exists(database)) extend(database, tournament);
  Store store(database, durability);
  const auto& stored = store.recovered().tournaments;
  const auto earlier =
      std::ranges::find(stored, tournament.id, [](const auto& each) { return each.row.id; });
  const bool is_new = earlier == stored.end();
  TournamentRow row =
      is_new ? TournamentRow{.id = tournament.id,
                             .code = base32(secure_random(), 8) + base32(secure_random(), 8),
                             .state = v1::TOURNAMENT_STATE_RUNNING,
                             .created_unix_ms = unix_ms_now(),
                             .plan = without_openings(tournament.plan),
                             .openings = openings_of(tournament.plan)}
             : earlier->row;
  row.plan.set_concurrency(tournament.plan.concurrency());
  row.plan.set_no_show_ms(tournament.plan.no_show_ms());
  std::vector<Write> rows{row};
  for (int number = 0; number < std::ssize(tournament.entrants); ++number) {
    const auto& [name, token] = tournament.entrants[number];
    const auto player = is_new ? static_cast<PlayerId>(number + 1) : earlier->entrants.at(number);
    if (token) {
      rows.emplace_back(PlayerRow{.id = player, .name = name, .bot = true});
      rows.emplace_back(DeviceRow{player, DeviceRow::first, hash_token(*token)});
    }
    if (is_new && !token)
      rows.emplace_back(PlayerRow{.id = player, .name = name, .kind = AccountKind::set_aside});
    if (is_new) rows.emplace_back(EntrantRow{row.id, number, player});
  }
  store.commit(rows);
  return row.code;
}

void sync_database(const std::filesystem::path& database) {
  open_for_writing(database, Store::Durability::power_cut)->execute("PRAGMA wal_checkpoint(FULL)");
}

void freeze(const std::filesystem::path& database) {
  sql::Sqlite(database, sql::Sqlite::Mode::write)
      .execute(
          "BEGIN; DELETE FROM live_games; DELETE FROM recent_moves; "
          "UPDATE tournaments SET state = 'stopped' WHERE state != 'finished'; COMMIT");
}

void copy_database(const std::filesystem::path& from, const std::filesystem::path& to,
                   const std::function<void()>& between_steps) {
  constexpr int pages_a_step = 1024;
  sql::Sqlite source(from, sql::Sqlite::Mode::read);
  // One read transaction holds one moment of the database while the server commits on. Without it,
  // each commit would send the copy back to its start.
  const sql::Transaction snapshot(source, sql::reading);
  check_version(source);
  sql::Sqlite copy(to, sql::Sqlite::Mode::create);
  // It holds invitation codes, and may be taken out of its folder.
  using std::filesystem::perms;
  std::filesystem::permissions(to, perms::owner_read | perms::owner_write);
  copy.execute("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON");
  {
    SQLite::Backup backup(copy.native(), source.native());
    for (int status = SQLITE_OK; status != SQLITE_DONE;) {
      status = backup.executeStep(pages_a_step);
      between_steps();
      if (status != SQLITE_OK && status != SQLITE_DONE)
        throw SQLite::Exception(sqlite3_errstr(status), status);
    }
  }
  check_structure(copy);
}

}  // namespace inarow::server
