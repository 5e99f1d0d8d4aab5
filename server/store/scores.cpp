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
  const Key key{row.player, row.rules};
  const auto run = [&](const sql::Prepared& statement, const std::string& ruleset, auto... more) {
    Binder{statement}(row.player, ruleset, row, row.wins - row.losses, more...).run();
  };
  if (const auto found = active_.find(key); found != active_.end())
    return run(update_active_, found->second);
  std::string ruleset = row.rules.name();
  const bool has_room = active_.size() < most_active;
  run(replace_, ruleset, has_room);
  if (has_room) {
    active_.emplace(by_age_.emplace_back(key), std::move(ruleset));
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
  std::erase_if(active_, [player](const auto& entry) { return entry.first.first == player; });
  std::erase_if(by_age_, [player](const Key& key) { return key.first == player; });
}

// One a commit: those who have left make way in time, and a crowd does not churn the places.
void ScoreWriter::end_batch() {
  if (!std::exchange(crowded_, false) || by_age_.empty()) return;
  const auto oldest = active_.extract(by_age_.front());
  Binder{rank_}(oldest.key().first, oldest.mapped()).run();
  by_age_.pop_front();
}

}  // namespace inarow::server
