#pragma once

#include <vector>

#include "server/model/effects.hpp"
#include "server/store/columns.hpp"

/// Writes and reads tournaments. Each reader throws Damage for rows that do not fit together.
namespace inarow::server {

/// All calls are made inside the store's transaction.
class TournamentWriter {
 public:
  explicit TournamentWriter(sql::Connection& database) : database_(database) {}

  void write(const TournamentRow& row);
  void write(const EntrantRow& row);
  void write(const DropEntrant& drop);
  void write(const RemovalRow& row);
  void write(const AttendanceRow& row);
  void write(const RulingRow& row);
  void write(const SheetRow& row);
  void write(const RoundRow& row);
  void write(const TallyRow& row);
  void write(const VersionRow& row);
  void write(const RivalryRow& row);

 private:
  sql::Connection& database_;
  sql::Prepared tally_ =
      database_.prepare(replacement("tallies", "tournament, pairing", tally_columns));
  sql::Prepared rivalry_ =
      database_.prepare(replacement("rivalries", "tournament, first, second", rivalry_columns));
  sql::Prepared sheet_ =
      database_.prepare(replacement("sheets", "tournament, entrant", sheet_columns));
  sql::Prepared progress_ =
      database_.prepare("UPDATE tournaments SET games_finished = ?, llr = ? WHERE id = ?");
};

/// For a database from schema 1: works the standings out from the games, and writes each plan anew
/// from the fields that are known.
void rewrite_tournaments(sql::Connection& database);

/// For a database from before schema 9: gives each game its round.
void number_rounds(sql::Connection& database);

/// Finished or not.
std::optional<StoredTournament> read_tournament(sql::Connection& database, const std::string& id);

/// The two steps of that. The first reads no game and no opening.
StoredTournament read_outline(sql::Connection& database, TournamentRow row);
void read_results(sql::Connection& database, StoredTournament& stored);

/// A finished game, if it counts in that tournament.
std::optional<RuledGame> read_ruled_game(sql::Connection& database, const std::string& tournament,
                                         const GameId& id);
std::vector<RulingRow> read_rulings(sql::Connection& database, const std::string& tournament);

/// As `Recovered::tournaments`.
std::vector<StoredTournament> read_unfinished_tournaments(sql::Connection& database);

/// Throws unless each tournament game of `games`, which are in play, has a slot to itself.
void check_slots(const std::vector<GameRow>& games,
                 const std::vector<StoredTournament>& tournaments);

}  // namespace inarow::server
