#pragma once

#include <span>

#include "server/model/rows.hpp"
#include "server/sql/sql.hpp"

/// Writes and reads what a ladder has beyond any tournament.
namespace inarow::server {

/// All calls are made inside the store's transaction.
class LadderWriter {
 public:
  explicit LadderWriter(sql::Connection& database);

  void write(const VersionRow& row);
  void write(const RivalryRow& row);

 private:
  sql::Prepared version_;
  sql::Prepared rivalry_;
  sql::Prepared progress_;
};

/// It reads no game. Throws Damage for rows that do not fit together.
StoredLadder read_ladder(sql::Connection& database, const TournamentRow& row,
                         std::span<const PlayerId> entrants);

}  // namespace inarow::server
