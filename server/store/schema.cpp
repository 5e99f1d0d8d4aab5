#include "server/store/schema.hpp"

#include <fmt/format.h>

#include <array>
#include <regex>
#include <string>

#include "server/store/columns.hpp"
#include "server/store/tournaments.hpp"

namespace inarow::server {
namespace {

/// Step n turns version n into version n + 1. A step that has been released is never edited.
/// PostgreSQL starts from version 4, in shared_database.cpp, so a later step must suit both.
constexpr std::array<const char*, schema_version> steps{R"sql(
CREATE TABLE players (
  id         INTEGER PRIMARY KEY,
  name       TEXT NOT NULL,
  name_key   TEXT NOT NULL UNIQUE,  -- case-folded and normalised
  token_hash BLOB NOT NULL,         -- SHA-256
  bot        INTEGER NOT NULL,
  muted      INTEGER NOT NULL DEFAULT 0,
  ban        TEXT,                  -- the reason; NULL if not banned
  deleted    INTEGER NOT NULL DEFAULT 0,
  former_keys TEXT NOT NULL DEFAULT ''
);

CREATE TABLE bans (network TEXT PRIMARY KEY, reason TEXT NOT NULL) WITHOUT ROWID;

-- The sum of the public games that counted, written in the same transaction as each of them.
CREATE TABLE scores (
  ruleset    TEXT NOT NULL,
  player     INTEGER NOT NULL REFERENCES players,
  wins       INTEGER NOT NULL,
  draws      INTEGER NOT NULL,
  losses     INTEGER NOT NULL,
  lead       INTEGER NOT NULL,      -- wins - losses, which ranks equal ratings
  rating     REAL NOT NULL,
  deviation  REAL NOT NULL,
  volatility REAL NOT NULL,
  active     INTEGER NOT NULL,      -- changed of late, and so not in scores_by_rank: see scores.hpp
  PRIMARY KEY (ruleset, player)
) WITHOUT ROWID;
CREATE INDEX scores_by_rank ON scores (ruleset, rating, lead, player) WHERE NOT active;
CREATE INDEX active_scores ON scores (ruleset, player) WHERE active;

CREATE TABLE invitations (
  code       TEXT PRIMARY KEY,
  ruleset    TEXT NOT NULL,
  base_ms INTEGER NOT NULL, increment_ms INTEGER NOT NULL, per_move_ms INTEGER NOT NULL,
  rated      INTEGER NOT NULL,
  grace_ms   INTEGER NOT NULL,
  host       INTEGER NOT NULL REFERENCES players,
  seek       INTEGER NOT NULL,
  host_is_b  INTEGER NOT NULL,
  expires_unix_ms INTEGER NOT NULL
) WITHOUT ROWID;

-- Games in play. Kept apart, so that a move touches a small table however many games are stored.
CREATE TABLE live_games (
  id         TEXT PRIMARY KEY,
  ruleset    TEXT NOT NULL,
  base_ms INTEGER NOT NULL, increment_ms INTEGER NOT NULL, per_move_ms INTEGER NOT NULL,
  rated      INTEGER NOT NULL,
  grace_ms   INTEGER NOT NULL,
  private    INTEGER NOT NULL,
  a INTEGER NOT NULL REFERENCES players, a_seek INTEGER NOT NULL, a_clock_ms INTEGER NOT NULL,
  b INTEGER NOT NULL REFERENCES players, b_seek INTEGER NOT NULL, b_clock_ms INTEGER NOT NULL,
  started_unix_ms INTEGER NOT NULL,
  tournament TEXT REFERENCES tournaments (id), slot INTEGER, opening_plies INTEGER,
  revision   INTEGER NOT NULL,
  moves      TEXT NOT NULL          -- "row,col,milliseconds;" for each
) WITHOUT ROWID;

-- Moves that come after those in live_games, a commit's worth in each row. See recent_moves.hpp.
CREATE TABLE recent_moves (
  number     INTEGER PRIMARY KEY,
  moves      TEXT NOT NULL          -- "game,revision,a_clock,b_clock,row,col,milliseconds;" for each
);

CREATE TABLE games (
  number     INTEGER PRIMARY KEY,   -- the order in which they ended: the key for paging
  id         TEXT NOT NULL UNIQUE,
  ruleset    TEXT NOT NULL,
  base_ms INTEGER NOT NULL, increment_ms INTEGER NOT NULL, per_move_ms INTEGER NOT NULL,
  rated      INTEGER NOT NULL,
  grace_ms   INTEGER NOT NULL,
  private    INTEGER NOT NULL,
  a INTEGER NOT NULL REFERENCES players, a_seek INTEGER NOT NULL, a_clock_ms INTEGER NOT NULL,
  b INTEGER NOT NULL REFERENCES players, b_seek INTEGER NOT NULL, b_clock_ms INTEGER NOT NULL,
  started_unix_ms INTEGER NOT NULL,
  tournament TEXT REFERENCES tournaments (id), slot INTEGER, opening_plies INTEGER,
  revision   INTEGER NOT NULL,
  moves      TEXT NOT NULL,
  result     TEXT NOT NULL,
  reason     TEXT NOT NULL,
  ended_unix_ms INTEGER NOT NULL,
  a_rating_before REAL, a_rating_after REAL, b_rating_before REAL, b_rating_after REAL,
  a_previous INTEGER NOT NULL,      -- the number of that player's game before this one, or 0
  b_previous INTEGER NOT NULL
);
CREATE UNIQUE INDEX games_by_slot ON games (tournament, slot) WHERE tournament IS NOT NULL;

-- Where each player's chain of games starts. An index by player would cost two more pages a game.
CREATE TABLE latest_games (player INTEGER PRIMARY KEY REFERENCES players, game INTEGER NOT NULL);

-- No result or standing is kept here: they are worked out from the games.
CREATE TABLE tournaments (
  number     INTEGER PRIMARY KEY,
  id         TEXT NOT NULL UNIQUE,
  code       TEXT NOT NULL,
  organiser  INTEGER REFERENCES players,
  nonce      INTEGER NOT NULL,
  state      TEXT NOT NULL,
  created_unix_ms INTEGER NOT NULL,
  plan       BLOB NOT NULL          -- an inarow.v1.TournamentSettings
);

CREATE TABLE entrants (
  tournament TEXT NOT NULL REFERENCES tournaments (id),
  number     INTEGER NOT NULL,
  player     INTEGER NOT NULL REFERENCES players,
  PRIMARY KEY (tournament, number)
) WITHOUT ROWID;

CREATE TABLE pairings (
  tournament TEXT NOT NULL REFERENCES tournaments (id),
  number     INTEGER NOT NULL,
  round      INTEGER NOT NULL,
  first      INTEGER NOT NULL,      -- an entrant's number
  second     INTEGER,               -- NULL for a bye
  PRIMARY KEY (tournament, number)
) WITHOUT ROWID;
)sql",
                                                        R"sql(
-- A rating grows less certain from then on.
ALTER TABLE scores ADD COLUMN rated_unix_ms INTEGER NOT NULL DEFAULT 0;
UPDATE scores SET rated_unix_ms = latest.ended FROM (
  SELECT ruleset, player, max(ended_unix_ms) AS ended FROM (
    SELECT ruleset, a AS player, ended_unix_ms FROM games WHERE a_rating_before NOTNULL UNION ALL
    SELECT ruleset, b, ended_unix_ms FROM games WHERE a_rating_before NOTNULL)
  GROUP BY ruleset, player) AS latest
WHERE scores.ruleset = latest.ruleset AND scores.player = latest.player;

-- Apart from the rest of the plan, which is read for every list and written after every game.
CREATE TABLE openings (
  tournament TEXT PRIMARY KEY REFERENCES tournaments (id),
  moves      TEXT NOT NULL          -- "row,col;" for each move, and "/" after each opening
);

-- A tournament's pairings are numbered from 0, through all its rounds.
CREATE TABLE rounds (
  tournament TEXT NOT NULL REFERENCES tournaments (id),
  round      INTEGER NOT NULL,
  pairings   TEXT NOT NULL,         -- "first,second;" for each: entrants' numbers, and -1 for a bye
  PRIMARY KEY (tournament, round)
);
INSERT INTO rounds SELECT tournament, round, group_concat(pairing, '') FROM (
  SELECT tournament, round, first || ',' || ifnull(second, -1) || ';' AS pairing FROM pairings
  ORDER BY tournament, round, number)
GROUP BY tournament, round;
DROP TABLE pairings;

-- The standings: the sum of a tournament's games, written in the same transaction as each of them.
ALTER TABLE tournaments ADD COLUMN games_finished INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tournaments ADD COLUMN llr REAL NOT NULL DEFAULT 0;
CREATE TABLE tallies (
  tournament TEXT NOT NULL REFERENCES tournaments (id),
  pairing    INTEGER NOT NULL,
  wins INTEGER NOT NULL, draws INTEGER NOT NULL, losses INTEGER NOT NULL,  -- of its first entrant
  pairs_0 INTEGER NOT NULL, pairs_1 INTEGER NOT NULL, pairs_2 INTEGER NOT NULL,  -- by half points
  pairs_3 INTEGER NOT NULL, pairs_4 INTEGER NOT NULL,
  PRIMARY KEY (tournament, pairing)
) WITHOUT ROWID;
)sql",
                                                        R"sql(
-- Under an opening rule, a and b are the players who have X and O by now. `chosen` has the words
-- of the opening's choices, each followed by a space. A game outside a tournament may now have
-- opening_plies too: the moves that its invitation started from.
ALTER TABLE live_games ADD COLUMN opener_is_b INTEGER NOT NULL DEFAULT 0;
ALTER TABLE live_games ADD COLUMN chosen TEXT NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN opener_is_b INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN chosen TEXT NOT NULL DEFAULT '';
ALTER TABLE invitations ADD COLUMN start TEXT NOT NULL DEFAULT '';  -- "row,col;" for each move

-- What became of the latest invitations: an inarow.v1.Invitation.Fate.
CREATE TABLE spent_invitations (
  number     INTEGER PRIMARY KEY,
  code       TEXT NOT NULL,
  fate       INTEGER NOT NULL
);
CREATE INDEX spent_invitations_by_code ON spent_invitations (code);
CREATE INDEX tournaments_by_code ON tournaments (code);

-- A series: the most games that it has or 0, its score before the game, and its invitation's code.
ALTER TABLE invitations ADD COLUMN best_of INTEGER NOT NULL DEFAULT 0;
ALTER TABLE live_games ADD COLUMN best_of INTEGER NOT NULL DEFAULT 0;
ALTER TABLE live_games ADD COLUMN a_wins INTEGER NOT NULL DEFAULT 0;
ALTER TABLE live_games ADD COLUMN b_wins INTEGER NOT NULL DEFAULT 0;
ALTER TABLE live_games ADD COLUMN draws INTEGER NOT NULL DEFAULT 0;
ALTER TABLE live_games ADD COLUMN code TEXT NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN best_of INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN a_wins INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN b_wins INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN draws INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN code TEXT NOT NULL DEFAULT '';
CREATE INDEX games_with_code ON games (number) WHERE code != '';

-- How long the server has served in all, and when on that clock a slow game's turn began.
CREATE TABLE service (served_ms INTEGER NOT NULL);
INSERT INTO service VALUES (0);
ALTER TABLE live_games ADD COLUMN turn_began_ms INTEGER NOT NULL DEFAULT 0;

-- Those whom an organiser has removed. Whoever went before the start is no longer in `entrants`.
CREATE TABLE removals (
  tournament TEXT NOT NULL REFERENCES tournaments (id),
  player     INTEGER NOT NULL REFERENCES players,
  PRIMARY KEY (tournament, player)
) WITHOUT ROWID;
)sql",
                                                        R"sql(
-- What a ladder rates: an entrant, from one change of their program to the next.
CREATE TABLE versions (
  tournament TEXT NOT NULL REFERENCES tournaments (id),
  number     INTEGER NOT NULL,
  player     INTEGER NOT NULL REFERENCES players,
  name       TEXT NOT NULL,
  first_slot INTEGER NOT NULL,      -- the player's games from this slot on are its own
  anchor     INTEGER,               -- which of the plan's anchors it is
  PRIMARY KEY (tournament, number)
) WITHOUT ROWID;

-- The sum of the games between two versions, written in the same transaction as each of them.
-- Ratings are fitted to these, and are not stored.
CREATE TABLE rivalries (
  tournament TEXT NOT NULL REFERENCES tournaments (id),
  first      INTEGER NOT NULL,
  second     INTEGER NOT NULL,
  wins INTEGER NOT NULL, draws INTEGER NOT NULL, losses INTEGER NOT NULL,  -- of the first
  return_slot INTEGER,              -- where they owe a game from the other side of an opening
  PRIMARY KEY (tournament, first, second)
) WITHOUT ROWID;

-- In the order that they ended, so that the latest of a million are found at once.
CREATE INDEX games_by_tournament ON games (tournament) WHERE tournament IS NOT NULL;
)sql",
                                                        R"sql(
-- In PostgreSQL, `inarow` and `service` get a primary key: see shared_database.cpp.

-- The address whose quota each of these counts against, or '' for none. It is not kept once the
-- game or the tournament is over.
ALTER TABLE live_games ADD COLUMN a_address TEXT NOT NULL DEFAULT '';
ALTER TABLE live_games ADD COLUMN b_address TEXT NOT NULL DEFAULT '';
ALTER TABLE invitations ADD COLUMN address TEXT NOT NULL DEFAULT '';
ALTER TABLE tournaments ADD COLUMN address TEXT NOT NULL DEFAULT '';

-- What an address has used of something that it may take only at a rate.
CREATE TABLE spending (
  address    TEXT NOT NULL,
  kind       BIGINT NOT NULL,       -- a Spent of server/core/quota/resources.hpp
  full_unix_ms BIGINT NOT NULL,     -- when it has all of it again, and the row goes
  PRIMARY KEY (address, kind)
);

-- A tournament's game that was awarded and not played. It is in no score, and not in the chain of a
-- player who was absent.
ALTER TABLE games ADD COLUMN walkover BOOLEAN NOT NULL DEFAULT FALSE;
)sql",
                                                        R"sql(
-- What brought the ending about, as common/rules/ending.hpp names it, or ''.
ALTER TABLE games ADD COLUMN cause TEXT NOT NULL DEFAULT '';

-- An AccountKind of server/model/community_rows.hpp. `read_kinds_from_tokens` finds the other three.
ALTER TABLE players ADD COLUMN kind TEXT NOT NULL DEFAULT 'player';
UPDATE players SET kind = 'deleted' WHERE deleted;
ALTER TABLE players DROP COLUMN deleted;
)sql",
                                                        R"sql(
-- A token with which a player signs in; or a link, whose code can be exchanged for one once.
CREATE TABLE devices (
  player     BIGINT NOT NULL,
  id         TEXT NOT NULL,
  token_hash BYTEA NOT NULL,        -- SHA-256
  label      TEXT NOT NULL,
  added_unix_ms BIGINT NOT NULL, used_unix_ms BIGINT NOT NULL,
  expires_unix_ms BIGINT NOT NULL,  -- 0, but for a link
  PRIMARY KEY (player, id)
);
INSERT INTO devices SELECT id, 'first', token_hash, '', 0, 0, 0 FROM players WHERE kind = 'player';
ALTER TABLE players DROP COLUMN token_hash;

-- server/model/community_rows.hpp explains these.
ALTER TABLE players ADD COLUMN password TEXT NOT NULL DEFAULT '';
ALTER TABLE players ADD COLUMN muted_until_unix_ms BIGINT NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN banned_until_unix_ms BIGINT NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN warning TEXT NOT NULL DEFAULT '';
ALTER TABLE players ADD COLUMN moderator BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE players ADD COLUMN disqualified BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE players ADD COLUMN refunded BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE players ADD COLUMN no_challenges_from_strangers BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE players ADD COLUMN no_chat_from_strangers BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE bans ADD COLUMN until_unix_ms BIGINT NOT NULL DEFAULT 0;
ALTER TABLE service ADD COLUMN notice TEXT NOT NULL DEFAULT '';

-- Whom a player knows (1) or has blocked (2). Those who have played by invitation know each other.
CREATE TABLE contacts (
  player BIGINT NOT NULL, other BIGINT NOT NULL, contact BIGINT NOT NULL,
  PRIMARY KEY (player, other)
);
INSERT INTO contacts SELECT a, b, 1 FROM games WHERE private UNION SELECT b, a, 1 FROM games WHERE private;
DELETE FROM contacts WHERE player IN (SELECT id FROM players WHERE kind != 'player' OR bot)
  OR other IN (SELECT id FROM players WHERE kind != 'player' OR bot);

CREATE TABLE reports (
  number     BIGINT NOT NULL PRIMARY KEY,
  reporter   BIGINT NOT NULL,
  subject    BIGINT NOT NULL,
  game       TEXT NOT NULL,
  words      TEXT NOT NULL,
  chat       TEXT NOT NULL,         -- "player,unix_ms,text" and a line feed for each
  made_unix_ms BIGINT NOT NULL, closed_unix_ms BIGINT NOT NULL,
  address    TEXT NOT NULL          -- while it is open, whose quota it counts against
);

-- The orders of the operator and the moderators.
CREATE TABLE actions (
  number     BIGINT NOT NULL PRIMARY KEY,
  unix_ms    BIGINT NOT NULL,
  moderator  BIGINT,                -- NULL for the operator
  verb       TEXT NOT NULL,
  subject    BIGINT,
  words      TEXT NOT NULL,
  until_unix_ms BIGINT NOT NULL
);
)sql",
                                                        R"sql(
-- A slow challenge.
CREATE TABLE challenges (
  challenger BIGINT NOT NULL, seek BIGINT NOT NULL, opponent BIGINT NOT NULL,
  ruleset    TEXT NOT NULL,
  base_ms BIGINT NOT NULL, increment_ms BIGINT NOT NULL, per_move_ms BIGINT NOT NULL,
  rated BOOLEAN NOT NULL, grace_ms BIGINT NOT NULL, best_of BIGINT NOT NULL,
  expires_unix_ms BIGINT NOT NULL,
  address    TEXT NOT NULL,
  PRIMARY KEY (challenger, seek)
);

-- An offer of a rematch after a slow game or an invitation's, with the settings of the next game.
CREATE TABLE rematches (
  game       TEXT NOT NULL PRIMARY KEY,
  by_b       BOOLEAN NOT NULL,
  ruleset    TEXT NOT NULL,
  base_ms BIGINT NOT NULL, increment_ms BIGINT NOT NULL, per_move_ms BIGINT NOT NULL,
  rated BOOLEAN NOT NULL, grace_ms BIGINT NOT NULL, best_of BIGINT NOT NULL,
  expires_unix_ms BIGINT NOT NULL,
  address    TEXT NOT NULL,
  start      TEXT NOT NULL
);
)sql",
                                                        R"sql(
-- As inarow.v1.TournamentSummary has them. `season` is the name of its season, case-folded.
ALTER TABLE tournaments ADD COLUMN paused BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE tournaments ADD COLUMN started_unix_ms BIGINT NOT NULL DEFAULT 0;
ALTER TABLE tournaments ADD COLUMN next_round_unix_ms BIGINT NOT NULL DEFAULT 0;
ALTER TABLE tournaments ADD COLUMN season TEXT NOT NULL DEFAULT '';
CREATE INDEX tournaments_by_season ON tournaments (season);

-- Of its tournament. `number_rounds` sets it for the games of earlier versions.
ALTER TABLE live_games ADD COLUMN round BIGINT NOT NULL DEFAULT 1;
ALTER TABLE games ADD COLUMN round BIGINT NOT NULL DEFAULT 1;

-- server/model/tournament_rows.hpp explains these three.
CREATE TABLE attendance (
  tournament TEXT NOT NULL, player BIGINT NOT NULL,
  attendance BIGINT NOT NULL,       -- an inarow.v1.Attendance
  seed       BIGINT NOT NULL,
  PRIMARY KEY (tournament, player)
);

CREATE TABLE rulings (
  tournament TEXT NOT NULL, number BIGINT NOT NULL,
  kind       BIGINT NOT NULL,       -- an inarow.v1.Ruling.Kind
  arbiter    BIGINT NOT NULL,
  unix_ms    BIGINT NOT NULL,
  note       TEXT NOT NULL,
  subject    BIGINT,
  game       TEXT NOT NULL,
  counts_as  TEXT NOT NULL,
  round      BIGINT NOT NULL,
  break_ms   BIGINT NOT NULL,
  PRIMARY KEY (tournament, number)
);

CREATE TABLE sheets (
  tournament TEXT NOT NULL, entrant BIGINT NOT NULL,
  wins BIGINT NOT NULL, draws BIGINT NOT NULL, losses BIGINT NOT NULL,
  points BIGINT NOT NULL, streak BIGINT NOT NULL,
  PRIMARY KEY (tournament, entrant)
);

-- As `VersionRow` has them. The index finds the version that played a game.
ALTER TABLE versions ADD COLUMN since_unix_ms BIGINT NOT NULL DEFAULT 0;
ALTER TABLE versions ADD COLUMN unable_name TEXT NOT NULL DEFAULT '';
ALTER TABLE versions ADD COLUMN unable_unix_ms BIGINT NOT NULL DEFAULT 0;
CREATE INDEX versions_by_player ON versions (tournament, player, first_slot);
)sql"};

/// Up to schema 5, three hashes that no token has stand for three kinds of account.
void read_kinds_from_tokens(sql::Connection& database) {
  const auto change = [&database](const TokenHash& mark, AccountKind kind) {
    run_once(
        database,
        "UPDATE players SET kind = ? WHERE id IN (SELECT player FROM devices WHERE token_hash = ?)",
        kind, mark);
    run_once(database, "DELETE FROM devices WHERE token_hash = ?", mark);
  };
  TokenHash mark{};
  change(mark, AccountKind::set_aside);
  mark.fill(0xFF);
  change(mark, AccountKind::house);
  mark.back() = 0;
  change(mark, AccountKind::barred);
  // The house could be banned then, and no order would lift that now.
  database.execute("UPDATE players SET ban = NULL WHERE kind = 'house'");
}

/// Up to schema 5, takebacks may have filled a clock far beyond what a game can earn.
void cap_clocks(sql::Connection& database) {
  const std::int64_t most = TimeControl::fullest.count();
  for (const char* table : {"games", "live_games"}) {
    database.execute(
        fmt::format("UPDATE {0} SET a_clock_ms = {1} WHERE a_clock_ms > {1}; "
                    "UPDATE {0} SET b_clock_ms = {1} WHERE b_clock_ms > {1}",
                    table, most));
  }
  // Only a clock has eleven digits between two commas, and no game has earned one so full.
  const std::regex overfull(R"(,\d{11,}(?=,))");
  const auto change = database.prepare("UPDATE recent_moves SET moves = ? WHERE number = ?");
  for_each_row(database, "SELECT moves, number FROM recent_moves", [&](RowReader& row) {
    const std::string moves = std::regex_replace(row.text(), overfull, fmt::format(",{}", most));
    Binder{change}(moves, row.number()).run();
  });
}

}  // namespace

void migrate(sql::Connection& database, int version) {
  for (int step = version; step < schema_version; ++step) database.execute(steps.at(step));
  // What SQL cannot do comes after all the steps, since today's code knows only today's tables.
  if (version < 6) {
    read_kinds_from_tokens(database);
    cap_clocks(database);
  }
  if (version == 1) rewrite_tournaments(database);
  if (version < 9) number_rounds(database);
}

void refuse_newer(const std::string& name, std::int64_t version) {
  if (version <= schema_version) return;
  throw std::runtime_error(fmt::format(
      "{} was written by a newer inarow (schema {}; this one reads up to {}) and has not been "
      "changed. Upgrade inarow",
      name, version, schema_version));
}

}  // namespace inarow::server
