#include "server/store/shared_database.hpp"

#include <fmt/format.h>

#include <regex>

#include "common/text/unicode.hpp"
#include "server/sql/postgres.hpp"
#include "server/store/columns.hpp"
#include "server/store/schema.hpp"

namespace inarow::server {
namespace {

/// Version 4, which is never edited. schema.cpp explains the columns. As there, the links between
/// rows are checked by recovery, and not at each write.
constexpr const char* first_shared_schema = R"sql(
CREATE TABLE inarow (schema_version BIGINT NOT NULL, certificate TEXT);
INSERT INTO inarow VALUES (4, NULL);

-- As the key, the epoch can be locked against a take-over without holding up a renewal.
CREATE TABLE lease (epoch BIGINT PRIMARY KEY, holder TEXT NOT NULL, expires TIMESTAMPTZ NOT NULL);
INSERT INTO lease VALUES (0, 'nobody', '-infinity');

CREATE TABLE players (
  id BIGINT PRIMARY KEY, name TEXT NOT NULL, name_key TEXT NOT NULL UNIQUE,
  token_hash BYTEA NOT NULL, bot BOOLEAN NOT NULL, muted BOOLEAN NOT NULL, ban TEXT,
  deleted BOOLEAN NOT NULL, former_keys TEXT NOT NULL);

CREATE TABLE bans (network TEXT PRIMARY KEY, reason TEXT NOT NULL);

CREATE TABLE scores (
  ruleset TEXT, player BIGINT, PRIMARY KEY (ruleset, player),
  wins BIGINT NOT NULL, draws BIGINT NOT NULL, losses BIGINT NOT NULL, lead BIGINT NOT NULL,
  rating FLOAT8 NOT NULL, deviation FLOAT8 NOT NULL, volatility FLOAT8 NOT NULL,
  active BOOLEAN NOT NULL, rated_unix_ms BIGINT NOT NULL);
CREATE INDEX scores_by_rank ON scores (ruleset, rating, lead, player) WHERE NOT active;
CREATE INDEX active_scores ON scores (player) WHERE active;

CREATE TABLE invitations (
  code TEXT PRIMARY KEY, ruleset TEXT NOT NULL,
  base_ms BIGINT NOT NULL, increment_ms BIGINT NOT NULL, per_move_ms BIGINT NOT NULL,
  rated BOOLEAN NOT NULL, grace_ms BIGINT NOT NULL, best_of BIGINT NOT NULL,
  host BIGINT NOT NULL, seek BIGINT NOT NULL, host_is_b BOOLEAN NOT NULL,
  expires_unix_ms BIGINT NOT NULL, start TEXT NOT NULL);

CREATE TABLE spent_invitations (number BIGINT PRIMARY KEY, code TEXT NOT NULL, fate BIGINT NOT NULL);
CREATE INDEX spent_invitations_by_code ON spent_invitations (code);

CREATE TABLE live_games (
  id TEXT PRIMARY KEY, ruleset TEXT NOT NULL,
  base_ms BIGINT NOT NULL, increment_ms BIGINT NOT NULL, per_move_ms BIGINT NOT NULL,
  rated BOOLEAN NOT NULL, grace_ms BIGINT NOT NULL, best_of BIGINT NOT NULL,
  private BOOLEAN NOT NULL,
  a BIGINT NOT NULL, a_seek BIGINT NOT NULL, a_clock_ms BIGINT NOT NULL,
  b BIGINT NOT NULL, b_seek BIGINT NOT NULL, b_clock_ms BIGINT NOT NULL,
  started_unix_ms BIGINT NOT NULL, tournament TEXT, slot BIGINT, opening_plies BIGINT,
  revision BIGINT NOT NULL, moves TEXT NOT NULL, opener_is_b BOOLEAN NOT NULL, chosen TEXT NOT NULL,
  a_wins BIGINT NOT NULL, b_wins BIGINT NOT NULL, draws BIGINT NOT NULL, code TEXT NOT NULL);

CREATE TABLE games (
  number BIGINT PRIMARY KEY, LIKE live_games, UNIQUE (id),
  result TEXT NOT NULL, reason TEXT NOT NULL, ended_unix_ms BIGINT NOT NULL,
  a_rating_before FLOAT8, a_rating_after FLOAT8, b_rating_before FLOAT8, b_rating_after FLOAT8,
  a_previous BIGINT NOT NULL, b_previous BIGINT NOT NULL);
CREATE UNIQUE INDEX games_by_slot ON games (tournament, slot) WHERE tournament IS NOT NULL;
CREATE INDEX games_by_tournament ON games (tournament, number) WHERE tournament IS NOT NULL;
CREATE INDEX games_with_code ON games (number) WHERE code != '';

ALTER TABLE live_games ADD COLUMN turn_began_ms BIGINT NOT NULL DEFAULT 0;

-- Its rows are gone within moments, and not worth compressing.
CREATE TABLE recent_moves (number BIGINT PRIMARY KEY, moves TEXT NOT NULL);
ALTER TABLE recent_moves ALTER moves SET STORAGE EXTERNAL;

-- Giving their empty pages back would lock these two, which are about to fill them again.
ALTER TABLE live_games SET (vacuum_truncate = false);
ALTER TABLE recent_moves SET (vacuum_truncate = false, toast.vacuum_truncate = false);

CREATE TABLE latest_games (player BIGINT PRIMARY KEY, game BIGINT NOT NULL);

CREATE TABLE service (served_ms BIGINT NOT NULL);
INSERT INTO service VALUES (0);

CREATE TABLE tournaments (
  number BIGINT PRIMARY KEY, id TEXT NOT NULL UNIQUE, code TEXT NOT NULL, organiser BIGINT,
  nonce BIGINT NOT NULL, state TEXT NOT NULL, created_unix_ms BIGINT NOT NULL, plan BYTEA NOT NULL,
  games_finished BIGINT NOT NULL DEFAULT 0, llr FLOAT8 NOT NULL DEFAULT 0);
CREATE INDEX tournaments_by_code ON tournaments (code);

CREATE TABLE openings (tournament TEXT PRIMARY KEY, moves TEXT NOT NULL);

CREATE TABLE entrants (
  tournament TEXT, number BIGINT, PRIMARY KEY (tournament, number), player BIGINT NOT NULL);

CREATE TABLE removals (tournament TEXT, player BIGINT, PRIMARY KEY (tournament, player));

CREATE TABLE rounds (
  tournament TEXT, round BIGINT, PRIMARY KEY (tournament, round), pairings TEXT NOT NULL);

CREATE TABLE tallies (
  tournament TEXT, pairing BIGINT, PRIMARY KEY (tournament, pairing),
  wins BIGINT NOT NULL, draws BIGINT NOT NULL, losses BIGINT NOT NULL,
  pairs_0 BIGINT NOT NULL, pairs_1 BIGINT NOT NULL, pairs_2 BIGINT NOT NULL,
  pairs_3 BIGINT NOT NULL, pairs_4 BIGINT NOT NULL);

CREATE TABLE versions (
  tournament TEXT, number BIGINT, PRIMARY KEY (tournament, number),
  player BIGINT NOT NULL, name TEXT NOT NULL, first_slot BIGINT NOT NULL, anchor BIGINT);

CREATE TABLE rivalries (
  tournament TEXT, first BIGINT, second BIGINT, PRIMARY KEY (tournament, first, second),
  wins BIGINT NOT NULL, draws BIGINT NOT NULL, losses BIGINT NOT NULL, return_slot BIGINT);
)sql";

/// Version 5. A table that is published for logical replication cannot be updated without a key.
/// Each of these has one row, so any column will do, and a subscriber needs no new one. An operator
/// may have given them keys already.
constexpr const char* keys_for_replication = R"sql(
ALTER TABLE inarow DROP CONSTRAINT IF EXISTS inarow_pkey, ADD PRIMARY KEY (schema_version);
ALTER TABLE service DROP CONSTRAINT IF EXISTS service_pkey, ADD PRIMARY KEY (served_ms);
)sql";

}  // namespace

// A holder is known by the name that all its connections bear. Behind a pooler, a connection's name
// does not stay with its client.
std::string lease_is_vacant(const sql::Connection& database) {
  if (database.is_pooled()) return lease_has_run_out;
  return "(" + lease_has_run_out +
         " OR NOT EXISTS (SELECT FROM pg_stat_activity "
         "WHERE application_name = holder AND datname = current_database()))";
}

int shared_version(sql::Connection& database, const std::string& name) {
  const auto look = database.prepare(
      "SELECT current_setting('server_encoding'), min(relname::text), bool_or(relname = 'inarow') "
      "FROM pg_class JOIN pg_namespace n ON n.oid = relnamespace "
      "WHERE nspname = current_schema() AND relkind IN ('r', 'p')");
  look->step();
  if (const std::string encoding = look->text(0); encoding != "UTF8" && encoding != "SQL_ASCII") {
    throw std::runtime_error(
        fmt::format("{} is in {}, which cannot hold every name. Create one with the encoding UTF8",
                    name, encoding));
  }
  if (look->is_null(1)) return 0;
  if (look->number(2) == 0) {
    throw std::runtime_error(
        fmt::format("{} is not an inarow database (it has the table {}) and has not been changed. "
                    "Name an empty one",
                    name, in_quotes(look->text(1))));
  }
  const std::int64_t version = number_from(database, "SELECT schema_version FROM inarow");
  if (version < 4) throw Damage("its version is missing");
  refuse_newer(name, version);
  return static_cast<int>(version);
}

std::string shared_identity(sql::Connection& database) {
  const auto look = database.prepare(
      "SELECT format('%s %I.%I', system_identifier, current_database(), current_schema()) "
      "FROM pg_control_system()");
  look->step();
  return look->text(0);
}

void create_shared(sql::Connection& database) {
  // Text sorts by its bytes, as in SQLite, whatever the database's language.
  database.execute(
      std::regex_replace(first_shared_schema, std::regex(" TEXT"), " TEXT COLLATE \"C\""));
}

void migrate_shared(sql::Connection& database, const std::string& name) {
  const int version = shared_version(database, name);
  if (version == schema_version) return;
  if (version < 5) database.execute(keys_for_replication);
  migrate(database, version);
  database.execute(fmt::format("UPDATE inarow SET schema_version = {}", schema_version));
}

std::string shared_certificate(sql::Connection& database) {
  const auto kept = database.prepare("SELECT certificate FROM inarow");
  return kept->step() ? kept->text(0) : "";
}

void set_shared_certificate(sql::Connection& database, const std::string& text) {
  run_once(database, "UPDATE inarow SET certificate = ?", text);
}

void explain_failure_to_use(const std::string& name) {
  try {
    throw;
  } catch (const Damage& damage) {
    throw std::runtime_error(fmt::format(
        "{} is damaged ({}) and has not been changed. Restore a backup", name, damage.what()));
  } catch (const sql::Refused& refusal) {
    throw std::runtime_error(fmt::format("cannot use {}: {}", name, refusal.what()));
  }
}

}  // namespace inarow::server
