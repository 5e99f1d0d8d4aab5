#pragma once

#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Statement.h>

#include <vector>

#include "server/model/effects.hpp"

/// Writes and reads tournaments. Each reader throws Damage for rows that do not fit together.
namespace inarow::server {

/// All calls are made inside the store's transaction.
class TournamentWriter {
 public:
  explicit TournamentWriter(SQLite::Database& database);

  void write(const TournamentRow& row);
  void write(const EntrantRow& row);
  void write(const RemovalRow& row);
  void write(const RoundRow& row);
  void write(const TallyRow& row);

 private:
  SQLite::Statement tournament_;
  SQLite::Statement openings_;
  SQLite::Statement entrant_;
  SQLite::Statement removal_;
  SQLite::Statement vacate_;
  SQLite::Statement renumber_;
  SQLite::Statement round_;
  SQLite::Statement tally_;
  SQLite::Statement progress_;
};

/// For a database from schema 1: works the standings out from the games, and writes each plan anew
/// from the fields that are known.
void rewrite_tournaments(SQLite::Database& database);

/// Finished or not.
std::optional<StoredTournament> read_tournament(SQLite::Database& database, const std::string& id);

/// As `Recovered::tournaments`.
std::vector<StoredTournament> read_unfinished_tournaments(SQLite::Database& database);

/// Throws unless each tournament game of `games`, which are in play, has a slot to itself.
void check_slots(const std::vector<GameRow>& games,
                 const std::vector<StoredTournament>& tournaments);

/// For a GetTournament. It reads the standings, and no game.
Refusable<v1::Tournament> read_report(SQLite::Database& database, const Query& query);

/// Of at most `size` of those whose number is below `before`.
v1::TournamentList read_summaries(SQLite::Database& database, std::int64_t before, int size,
                                  const Query& query);

}  // namespace inarow::server
