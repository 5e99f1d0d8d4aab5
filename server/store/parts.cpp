#include "server/store/parts.hpp"

#include <algorithm>

#include "server/model/standing.hpp"
#include "server/model/tournament/bracket.hpp"
#include "server/store/database_file.hpp"
#include "server/store/tournaments.hpp"

namespace inarow::server {
namespace {

/// Of a whole event that no database has yet.
std::vector<Write> first_rows(const PlayedEvent& event) {
  const StoredTournament& stored = event.stored;
  std::vector<Write> rows{stored.row};
  for (int number = 0; number < std::ssize(stored.entrants); ++number) {
    const PlayerId player = stored.entrants[number];
    rows.emplace_back(PlayerRow{.id = player, .name = event.names[number], .bot = true});
    rows.emplace_back(EntrantRow{stored.row.id, number, player});
  }
  return rows;
}

/// The players' records of wins, draws and losses, all under one ruleset.
class ScoreSheet {
 public:
  explicit ScoreSheet(const Recovered& recovered) {
    for (const ScoreRow& score : recovered.scores) scores_[score.player] = score;
  }

  void add(const FinishedGameRow& row) {
    const GameHeader& header = row.game.header;
    const auto score_of = [&](Side side) -> ScoreRow& {
      const PlayerId player = header.seats[side].player;
      return scores_.try_emplace(player, ScoreRow{player, header.settings.rules}).first->second;
    };
    const BySide<ScoreRow> after =
        scored({score_of(Side::a), score_of(Side::b)}, row.ending.result, false, row.ended_unix_ms);
    for (const Side side : both_sides) score_of(side) = after[side];
  }

  void write(std::vector<Write>& rows) const {
    for (const auto& [player, score] : scores_) rows.emplace_back(score);
  }

 private:
  std::map<PlayerId, ScoreRow> scores_;
};

}  // namespace

std::optional<PlayedEvent> read_event(const std::filesystem::path& database,
                                      const std::string& id) {
  if (!exists(database)) return std::nullopt;
  sql::Sqlite connection(database, sql::Sqlite::Mode::read);
  const sql::Transaction one_moment(connection, sql::reading);
  auto stored = read_tournament(connection, id);
  if (!stored) return std::nullopt;
  PlayedEvent event{std::move(*stored)};
  for (const PlayerId player : event.stored.entrants) {
    for_each_row(
        connection, "SELECT name, name_key FROM players WHERE id = ?",
        [&](RowReader& row) { event.names.push_back({row.text(), row.text()}); }, player);
  }
  return event;
}

std::vector<int> missing_parts(const StoredTournament& whole, int count) {
  if (whole.row.is_over()) return {};
  const auto entrants = static_cast<int>(whole.entrants.size());
  std::vector<bool> played(games_of(whole.row.plan, entrants));
  for (const SlotResult& result : whole.results) played.at(result.slot) = true;
  v1::TournamentSettings plan = whole.row.plan;
  plan.mutable_part()->set_count(count);
  std::vector<int> missing;
  for (int number = 1; number <= count; ++number) {
    plan.mutable_part()->set_number(number);
    const auto [first, end] = slots_of_part(plan, entrants);
    if (std::count(played.begin() + first, played.begin() + end, false) > 0)
      missing.push_back(number);
  }
  return missing;
}

int Parts::add(const std::filesystem::path& database, PlayedEvent event) {
  StoredTournament& stored = event.stored;
  std::map<PlayerId, PlayerId> renumbered;
  for (int number = 1; PlayerId & player : stored.entrants)
    player = renumbered[player] = static_cast<PlayerId>(number++);
  const auto before = games_.size();
  sql::Sqlite connection(database, sql::Sqlite::Mode::read);
  const auto take = [&](RowReader& columns) {
    FinishedGameRow row = columns.finished_game();
    GameHeader& header = row.game.header;
    for (const Side side : both_sides)
      header.seats[side].player = renumbered.at(header.seats[side].player);
    games_.try_emplace(header.tournament->number, row);
  };
  for_each_row(connection, "SELECT " + finished_game_columns + " FROM games WHERE tournament = ?",
               take, stored.row.id);
  if (!outline_ || outline_->stored.pairings.empty()) {
    stored.row.plan.clear_part();
    stored.row.state = v1::TOURNAMENT_STATE_RUNNING;
    stored.results.clear();
    outline_ = std::move(event);
  }
  return static_cast<int>(games_.size() - before);
}

int Parts::add_to(const std::filesystem::path& database) const {
  const std::string& id = outline_.value().stored.row.id;
  // A game that was cut off here gives way to one that a part has played out.
  if (exists(database)) {
    sql::Sqlite(database, sql::Sqlite::Mode::write)
        .execute("BEGIN; DELETE FROM live_games; DELETE FROM recent_moves; COMMIT");
  }
  Store store(database);
  const std::optional<PlayedEvent> earlier = read_event(database, id);
  std::vector<Write> rows = earlier ? std::vector<Write>() : first_rows(*outline_);
  StoredTournament whole = (earlier ? earlier : outline_)->stored;
  if ((!earlier || whole.pairings.empty()) && !outline_->stored.pairings.empty()) {
    whole.pairings = outline_->stored.pairings;
    rows.emplace_back(RoundRow{id, whole.pairings});
  }
  Bracket bracket(whole);
  ScoreSheet scores(store.recovered());
  int left_out = 0;
  for (auto [slot, row] : games_) {
    if (!bracket.takes_from_a_part(slot)) {
      if (!bracket.has_started(slot)) ++left_out;
      continue;
    }
    GameHeader& header = row.game.header;
    for (const Side side : both_sides) {
      PlayerId& player = header.seats[side].player;
      player = whole.entrants.at(static_cast<std::size_t>(player) - 1);
    }
    bracket.start(slot);
    const int pairing = bracket.finish(slot, header.as_seated(row.ending.result));
    rows.insert(rows.end(), {row.game, row, bracket.row_for(id, pairing)});
    if (row.counts()) scores.add(row);
  }
  scores.write(rows);
  if (!whole.pairings.empty() && bracket.round_is_over()) {
    whole.row.state = v1::TOURNAMENT_STATE_FINISHED;
    rows.emplace_back(whole.row);
  }
  store.commit(rows);
  return left_out;
}

}  // namespace inarow::server
