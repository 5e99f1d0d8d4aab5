#pragma once

#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Statement.h>

#include <span>

#include "server/model/rows.hpp"

/// Writes and reads what a ladder has beyond any tournament.
namespace inarow::server {

/// All calls are made inside the store's transaction.
class LadderWriter {
 public:
  explicit LadderWriter(SQLite::Database& database);

  void write(const VersionRow& row);
  void write(const RivalryRow& row);

 private:
  SQLite::Statement version_;
  SQLite::Statement rivalry_;
  SQLite::Statement progress_;
};

/// It reads no game. Throws Damage for rows that do not fit together.
StoredLadder read_ladder(SQLite::Database& database, const TournamentRow& row,
                         std::span<const PlayerId> entrants);

}  // namespace inarow::server
