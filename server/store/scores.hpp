#pragma once

#include <deque>
#include <map>
#include <string>
#include <utility>

#include "server/model/rows.hpp"
#include "server/sql/sql.hpp"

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

  explicit ScoreWriter(sql::Connection& database);

  /// Ranks what an earlier run has left active. It comes before any other call.
  void take_over();

  void write(const ScoreRow& row);
  void erase(PlayerId player);
  void end_batch();

 private:
  using Key = std::pair<PlayerId, Ruleset>;

  sql::Connection& database_;
  sql::Prepared update_active_;
  sql::Prepared replace_;
  sql::Prepared rank_;
  /// Each with the name of its ruleset, which is slow to make.
  std::map<Key, std::string> active_;
  /// The longest active first.
  std::deque<Key> by_age_;
  bool crowded_ = false;
};

}  // namespace inarow::server
