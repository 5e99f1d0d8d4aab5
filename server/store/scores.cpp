#include "server/store/scores.hpp"

#include "server/store/columns.hpp"

namespace inarow::server {

ScoreWriter::ScoreWriter(SQLite::Database& database)
    : database_(database),
      update_active_(database, "UPDATE scores SET (" + score_columns +
                                   ", lead) = (?, ?, ?, ?, ?, ?, ?, ?) "
                                   "WHERE ruleset = ? AND player = ? AND active"),
      replace_(database,
               insertion("REPLACE", "scores", score_columns + ", lead, ruleset, player, active")),
      rank_(database, "UPDATE scores SET active = 0 WHERE ruleset = ? AND player = ?") {}

void ScoreWriter::take_over() { database_.exec("UPDATE scores SET active = 0 WHERE active"); }

void ScoreWriter::write(const ScoreRow& row) {
  const std::string ruleset = row.rules.name();
  const auto run = [&](SQLite::Statement& statement, auto... more) {
    return Binder{statement}(row, row.wins - row.losses, ruleset, row.player, more...).exec();
  };
  if (run(update_active_) == 1) return;
  const bool has_room = active_.size() < most_active;
  run(replace_, has_room);
  if (has_room) {
    active_.emplace_back(ruleset, row.player);
  } else {
    crowded_ = true;
  }
}

void ScoreWriter::erase(PlayerId player) {
  // One seek for each ruleset, where the player alone would have it read everyone's scores.
  SQLite::Statement statement(
      database_,
      "WITH RECURSIVE played(name) AS (SELECT min(ruleset) FROM scores UNION ALL "
      "SELECT (SELECT min(ruleset) FROM scores WHERE ruleset > name) FROM played WHERE name "
      "NOTNULL) "
      "DELETE FROM scores WHERE ruleset IN played AND player = ?");
  Binder{statement}(player).exec();
}

// One a commit: those who have left make way in time, and a crowd does not churn the places.
void ScoreWriter::end_batch() {
  if (!std::exchange(crowded_, false)) return;
  Binder{rank_}(active_.front().first, active_.front().second).exec();
  active_.pop_front();
}

}  // namespace inarow::server
