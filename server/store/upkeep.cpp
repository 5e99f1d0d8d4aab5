#include "server/store/upkeep.hpp"

#include <SQLiteCpp/Backup.h>
#include <SQLiteCpp/Transaction.h>
#include <sqlite3.h>

#include <algorithm>

#include "common/time/instant.hpp"
#include "server/model/tournament/plan.hpp"
#include "server/store/recovery.hpp"
#include "server/store/schema.hpp"

namespace inarow::server {

bool is_outdated(const std::filesystem::path& database) {
  SQLite::Database untouched(database.string(), SQLite::OPEN_READONLY, 5000);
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
  store.commit(rows);
}

std::string set_up(const std::filesystem::path& database, const OwnTournament& tournament,
                   Store::Durability durability) {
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
    const auto player = static_cast<PlayerId>(number + 1);
    if (token) rows.emplace_back(PlayerRow{player, name, hash_token(*token), true});
    if (is_new && !token) rows.emplace_back(PlayerRow{player, name});
    if (is_new) rows.emplace_back(EntrantRow{row.id, number, player});
  }
  store.commit(rows);
  return row.code;
}

void copy_database(const std::filesystem::path& from, const std::filesystem::path& to,
                   const std::function<void()>& between_steps) {
  constexpr int wait_ms = 5000;
  constexpr int pages_a_step = 1024;
  SQLite::Database source(from.string(), SQLite::OPEN_READONLY, wait_ms);
  // One read transaction holds one moment of the database while the server commits on. Without it,
  // each commit would send the copy back to its start.
  const SQLite::Transaction snapshot(source);
  check_version(source);
  SQLite::Database copy(to.string(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE);
  // It holds invitation codes, and may be taken out of its folder.
  using std::filesystem::perms;
  std::filesystem::permissions(to, perms::owner_read | perms::owner_write);
  copy.exec("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON");
  {
    SQLite::Backup backup(copy, source);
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
