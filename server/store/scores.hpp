#pragma once

#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Statement.h>

#include <deque>
#include <string>
#include <utility>

#include "server/model/rows.hpp"

namespace inarow::server {

/// Writes `scores`, inside the store's transaction.
///
/// Moving a player in the index of ranks dirties two pages at random, which would be the greater
/// part of what a game costs to store. So a score that changes is left out of that index for a
/// while, marked `active`, and its next changes touch only its row. A leaderboard merges the index
/// with the active scores, which are few enough to sort.
class ScoreWriter {
 public:
  static constexpr std::size_t most_active = 2048;

  explicit ScoreWriter(SQLite::Database& database);

  /// Ranks what an earlier run has left active. It comes before any other call.
  void take_over();

  void write(const ScoreRow& row);
  void erase(PlayerId player);
  void end_batch();

 private:
  SQLite::Database& database_;
  SQLite::Statement update_active_;
  SQLite::Statement replace_;
  SQLite::Statement rank_;
  /// Ruleset and player, the longest active first.
  std::deque<std::pair<std::string, PlayerId>> active_;
  bool crowded_ = false;
};

}  // namespace inarow::server
