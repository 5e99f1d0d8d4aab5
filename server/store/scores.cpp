#include "server/store/scores.hpp"

#include "server/store/columns.hpp"

namespace inarow::server {

ScoreWriter::ScoreWriter(sql::Connection& database)
    : database_(database),
      update_active_(database.prepare(
          "UPDATE scores SET (" + score_columns +
          ", lead) = (?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10) WHERE player = ?1 AND ruleset = ?2")),
      replace_(database.prepare(
          replacement("scores", "player, ruleset", score_columns + ", lead, active"))),
      rank_(database.prepare("UPDATE scores SET active = FALSE WHERE player = ? AND ruleset = ?")) {
}

void ScoreWriter::take_over() {
  database_.execute("UPDATE scores SET active = FALSE WHERE active");
}

void ScoreWriter::write(const ScoreRow& row) {
  const Key key{row.player, row.rules.name()};
  const auto run = [&](const sql::Prepared& statement, auto... more) {
    Binder{statement}(key.first, key.second, row, row.wins - row.losses, more...).run();
  };
  if (active_.contains(key)) return run(update_active_);
  const bool has_room = active_.size() < most_active;
  run(replace_, has_room);
  if (has_room) {
    active_.insert(by_age_.emplace_back(key));
  } else {
    crowded_ = true;
  }
}

void ScoreWriter::erase(PlayerId player) {
  // One seek for each ruleset, where the player alone would have it read everyone's scores.
  run_once(database_,
           "WITH RECURSIVE played(name) AS (SELECT min(ruleset) FROM scores UNION ALL "
           "SELECT (SELECT min(ruleset) FROM scores WHERE ruleset > name) FROM played "
           "WHERE name NOTNULL) "
           "DELETE FROM scores WHERE ruleset IN (SELECT name FROM played) AND player = ?",
           player);
  const auto is_theirs = [player](const Key& key) { return key.first == player; };
  std::erase_if(active_, is_theirs);
  std::erase_if(by_age_, is_theirs);
}

// One a commit: those who have left make way in time, and a crowd does not churn the places.
void ScoreWriter::end_batch() {
  if (!std::exchange(crowded_, false) || by_age_.empty()) return;
  Binder{rank_}(by_age_.front().first, by_age_.front().second).run();
  active_.erase(by_age_.front());
  by_age_.pop_front();
}

}  // namespace inarow::server
