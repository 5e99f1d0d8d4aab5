#include "server/store/tournaments.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "common/text/unicode.hpp"
#include "server/model/page.hpp"
#include "server/model/tournament/bracket.hpp"
#include "server/model/tournament/report.hpp"
#include "server/store/ladders.hpp"

namespace inarow::server {
namespace {

const std::string select_tournaments =
    "SELECT " + tournament_columns +
    ", (SELECT kind = 'deleted' FROM players WHERE players.id = organiser)"
    ", (SELECT name FROM players WHERE players.id = organiser)";

/// The start of a row of `select_tournaments`. A deleted player's words are shown no more.
TournamentRow read_for_show(RowReader& columns) {
  TournamentRow row = columns.tournament();
  if (columns.number<bool>()) row.plan.clear_title();
  return row;
}

void require_whole(bool holds) {
  if (!holds) throw Damage("a tournament's rows do not fit together");
}

/// The two players of a slot, which must exist.
BySide<PlayerId> players_in(const StoredTournament& stored, int slot) {
  const auto games = static_cast<int>(stored.row.plan.games());
  require_whole(slot >= 0 && slot / games < std::ssize(stored.pairings));
  const Pairing& pairing = stored.pairings[slot / games];
  require_whole(pairing.second.has_value());
  BySide<PlayerId> players{stored.entrants[pairing.first], stored.entrants[*pairing.second]};
  if (slot % games % 2 == 1) std::swap(players.a, players.b);
  return players;
}

bool may_meet(const StoredTournament& stored, int slot, BySide<PlayerId> players) {
  if (!is_ladder(stored.row.plan)) return players_in(stored, slot) == players;
  return slot >= 0 && std::ranges::count(stored.entrants, players.a) == 1 &&
         std::ranges::count(stored.entrants, players.b) == 1;
}

std::vector<Pairing> read_pairings(sql::Connection& database, const std::string& id,
                                   std::size_t entrants) {
  const auto is_entrant = [entrants](int number) {
    return static_cast<std::size_t>(number) < entrants;
  };
  std::vector<Pairing> pairings;
  const auto add_round = [&](RowReader& columns) {
    const int round = pairings.empty() ? 1 : pairings.back().round + 1;
    for (const Pairing& pairing : columns.round()) {
      require_whole(pairing.round == round && is_entrant(pairing.first) &&
                    is_entrant(pairing.second.value_or(0)) && pairing.first != pairing.second);
      pairings.push_back(pairing);
    }
  };
  for_each_row(database, "SELECT round, pairings FROM rounds WHERE tournament = ? ORDER BY round",
               add_round, id);
  return pairings;
}

StoredTournament read_parts(sql::Connection& database, TournamentRow row) {
  StoredTournament stored{std::move(row)};
  const std::string& id = stored.row.id;
  const auto add_openings = [&](RowReader& columns) { stored.row.openings = columns.openings(); };
  for_each_row(database, "SELECT moves FROM openings WHERE tournament = ?", add_openings, id);
  const auto add_entrant = [&](RowReader& entrant) {
    require_whole(entrant.number() == std::ssize(stored.entrants));
    stored.entrants.push_back(entrant.number<PlayerId>());
  };
  for_each_row(database, "SELECT number, player FROM entrants WHERE tournament = ? ORDER BY number",
               add_entrant, id);
  const auto add_removal = [&](RowReader& removal) {
    stored.removed.insert(removal.number<PlayerId>());
  };
  for_each_row(database, "SELECT player FROM removals WHERE tournament = ?", add_removal, id);
  if (is_ladder(stored.row.plan)) {
    require_whole(stored.row.state != v1::TOURNAMENT_STATE_OPEN);
    stored.ladder = read_ladder(database, stored.row, stored.entrants);
    return stored;
  }
  stored.pairings = read_pairings(database, id, stored.entrants.size());
  const auto add_result = [&](RowReader& game) {
    stored.results.push_back({game.number<int>(), game.result()});
    SlotResult& last = stored.results.back();
    if (game.number<bool>()) last.result = exchanged(last.result);
    players_in(stored, last.slot);
    for (int seat = 0; seat < 2; ++seat) {
      const auto player = game.number<PlayerId>();
      if (game.number<SeekId>() != SeekId::none) stored.attended.insert(player);
    }
  };
  for_each_row(database,
               "SELECT slot, result, opener_is_b, a, a_seek, b, b_seek FROM games WHERE tournament "
               "= ? ORDER BY number",
               add_result, id);
  require_whole(stored.row.state != v1::TOURNAMENT_STATE_RUNNING || stored.entrants.size() >= 2);
  return stored;
}

}  // namespace

void TournamentWriter::write(const TournamentRow& row) {
  run_once(
      database_,
      "INSERT INTO tournaments (number, " + tournament_columns +
          ") VALUES ((SELECT coalesce(max(number), 0) + 1 FROM tournaments), ?, ?, ?, ?, ?, ?, ?, "
          "?) ON CONFLICT (id) DO UPDATE SET state = excluded.state, plan = excluded.plan, "
          "address = excluded.address",
      row);
  if (row.openings.size() == 0) return;
  run_once(database_, replacement("openings", "tournament", "moves"), row.id, row.openings);
}

void TournamentWriter::write(const EntrantRow& row) {
  run_once(database_, insertion("entrants", "tournament, number, player"), row.tournament,
           row.number, row.player);
}

void TournamentWriter::write(const RemovalRow& row) {
  run_once(database_, insertion("removals", "tournament, player"), row.tournament, row.player);
  if (!row.vacated) return;
  // The others move up by way of negative numbers, since no two entrants may ever have one.
  for (const char* step :
       {"DELETE FROM entrants WHERE tournament = ? AND number = ?",
        "UPDATE entrants SET number = -number WHERE tournament = ? AND number > ?",
        "UPDATE entrants SET number = -number - 1 WHERE tournament = ? AND -number > ?"}) {
    run_once(database_, step, row.tournament, *row.vacated);
  }
}

void TournamentWriter::write(const RoundRow& row) {
  run_once(database_, replacement("rounds", "tournament, round", "pairings"), row.tournament,
           row.pairings);
}

void TournamentWriter::write(const VersionRow& row) {
  run_once(database_,
           replacement("versions", "tournament, number", "player, name, first_slot, anchor"),
           row.tournament, row.number, row.player, row.name, row.first_slot, row.anchor);
}

void TournamentWriter::write(const RivalryRow& row) {
  Binder{rivalry_}(row.tournament, row.first, row.second, row.tally.wins, row.tally.draws,
                   row.tally.losses, row.return_slot)
      .run();
  Binder{progress_}(row.games_finished, 0.0, row.tournament).run();
}

void TournamentWriter::write(const TallyRow& row) {
  Binder{tally_}(row.tournament, row.pairing, row.tally).run();
  Binder{progress_}(row.games_finished, row.llr, row.tournament).run();
}

void rewrite_tournaments(sql::Connection& database) {
  TournamentWriter writer(database);
  std::vector<std::string> ids;
  for_each_row(database, "SELECT id FROM tournaments",
               [&](RowReader& row) { ids.push_back(row.text()); });
  for (const std::string& id : ids) {
    StoredTournament stored = read_tournament(database, id).value();
    stored.row.openings = openings_of(stored.row.plan);
    stored.row.plan = without_openings(stored.row.plan);
    writer.write(stored.row);
    const Bracket bracket(stored);
    for (int pairing = 0; pairing < std::ssize(stored.pairings); ++pairing) {
      if (bracket.started(pairing) > 0) writer.write(bracket.row_for(stored.row.id, pairing));
    }
  }
}

std::optional<StoredTournament> read_tournament(sql::Connection& database, const std::string& id) {
  std::optional<StoredTournament> stored;
  const auto read = [&](RowReader& row) { stored = read_parts(database, row.tournament()); };
  for_each_row(database, select_tournaments + " FROM tournaments WHERE id = ?", read, id);
  return stored;
}

std::vector<StoredTournament> read_unfinished_tournaments(sql::Connection& database) {
  // A plan was within the limits of its day, which may have been wider than today's.
  constexpr std::int64_t most = 1 << 30;
  const Limits any{.entrants = most,
                   .tournament_games = most,
                   .grace = Millis{1},
                   .longest_grace = std::chrono::years{1}};
  std::vector<StoredTournament> all;
  for_each_row(
      database,
      select_tournaments +
          " FROM tournaments WHERE state IN ('open', 'running') OR "
          "(state = 'stopped' AND id IN (SELECT tournament FROM live_games)) ORDER BY number",
      [&](RowReader& row) {
        const TournamentRow& read = all.emplace_back(read_parts(database, row.tournament())).row;
        require_whole(checked_plan(read.plan, any) &&
                      check_openings(read.openings, wire::read(read.plan.game())->rules));
      });
  return all;
}

void check_slots(const std::vector<GameRow>& games,
                 const std::vector<StoredTournament>& tournaments) {
  std::map<std::string_view, std::pair<const StoredTournament*, std::set<int>>> taken;
  for (const StoredTournament& stored : tournaments) {
    auto& [tournament, slots] = taken[stored.row.id];
    tournament = &stored;
    for (const SlotResult& result : stored.results) slots.insert(result.slot);
  }
  for (const GameRow& game : games) {
    const auto& slot = game.header.tournament;
    if (!slot) continue;
    auto& [tournament, slots] = taken[slot->id];
    const BySide<PlayerId> players = game.header.players_at_start();
    require_whole(tournament != nullptr && may_meet(*tournament, slot->number, players) &&
                  slots.insert(slot->number).second);
  }
}

Refusable<v1::Tournament> read_report(sql::Connection& database, const Query& query) {
  const std::string& id = query.request.get_tournament().tournament_id();
  const sql::Transaction one_moment(database, sql::reading);
  const auto statement =
      database.prepare(select_tournaments + ", games_finished, llr FROM tournaments WHERE id = ?");
  if (!Binder{statement}(id).step()) {
    return refuse(v1::ERROR_CODE_NO_SUCH_TOURNAMENT, "there is no tournament " + in_quotes(id));
  }
  RowReader columns(statement);
  const TournamentRow row = read_for_show(columns);
  const std::string organiser = columns.text();

  std::vector<ListedEntrant> listed;
  const auto add_entrant = [&](RowReader& entrant) {
    listed.push_back({entrant.number<PlayerId>(), entrant.player(), entrant.number<bool>()});
  };
  for_each_row(database,
               "SELECT player, " + player_columns +
                   ", player IN (SELECT player FROM removals WHERE tournament = ?1) "
                   "FROM entrants JOIN players ON players.id = player "
                   "WHERE tournament = ?1 ORDER BY number",
               add_entrant, id);
  if (is_ladder(row.plan)) {
    std::vector<PlayerId> ids(listed.size());
    std::ranges::transform(listed, ids.begin(), &ListedEntrant::id);
    const LadderTable table(row, read_ladder(database, row, ids));
    const TournamentProgress progress{static_cast<int>(ids.size()), 1, table.games_finished()};
    return report_of(summary_of(row, organiser, progress, query.asker), table, listed);
  }

  Crosstable table{.entrants = static_cast<int>(listed.size()),
                   .games_a_meeting = static_cast<int>(row.plan.games()),
                   .pairings = read_pairings(database, id, listed.size()),
                   .games_finished = columns.number<int>(),
                   .llr = columns.real()};
  table.tallies.resize(table.pairings.size());
  const auto add_tally = [&](RowReader& tally) {
    const auto pairing = tally.number<std::size_t>();
    require_whole(pairing < table.tallies.size());
    table.tallies[pairing] = tally.tally();
  };
  for_each_row(database, "SELECT pairing, " + tally_columns + " FROM tallies WHERE tournament = ?",
               add_tally, id);
  return report_of(summary_of(row, organiser, progress_of(table), query.asker), table, listed);
}

Refusable<v1::TournamentList> read_summaries(sql::Connection& database, const Query& query) {
  const v1::Page& page = query.request.list_tournaments().page();
  auto before = number_at(page, INT64_MAX);
  if (!before) return bad_cursor();
  const auto statement =
      database.prepare(select_tournaments +
                       ", number, (SELECT max(number) + 1 FROM entrants WHERE tournament = t.id)"
                       ", (SELECT max(round) FROM rounds WHERE tournament = t.id), games_finished"
                       " FROM tournaments t WHERE number < ? ORDER BY number DESC LIMIT ?");
  Binder{statement}(*before, page_size(page) + 1);
  v1::TournamentList list;
  for (int seen = 0; statement->step(); ++seen) {
    if (seen == page_size(page)) {
      list.set_next(std::to_string(*before));
      break;
    }
    RowReader columns(statement);
    const TournamentRow row = read_for_show(columns);
    const std::string organiser = columns.text();
    before = columns.number();
    if (row.plan.hidden() && row.organiser != query.asker) continue;
    *list.add_tournaments() = summary_of(
        row, organiser, {columns.number<int>(), columns.number<int>(), columns.number<int>()},
        query.asker);
  }
  return list;
}

}  // namespace inarow::server
