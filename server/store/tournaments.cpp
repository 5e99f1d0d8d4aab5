#include "server/store/tournaments.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "common/identity/name.hpp"
#include "server/model/tournament/bracket.hpp"
#include "server/store/ladders.hpp"

namespace inarow::server {
namespace {

const std::string select_tournaments = "SELECT " + tournament_columns + " FROM tournaments ";
const std::string ruled_game_columns = "id, slot, games.round, a, b, result, opener_is_b";

void require_whole(bool holds) {
  if (!holds) throw Damage("a tournament's rows do not fit together");
}

bool may_meet(const StoredTournament& stored, const Rulings& rulings, int slot,
              BySide<PlayerId> players) {
  if (slot < 0) return false;
  if (is_ladder(stored.row.plan) || is_arena(stored.row.plan)) {
    return std::ranges::count(stored.entrants, players.a) == 1 &&
           std::ranges::count(stored.entrants, players.b) == 1;
  }
  slot = rulings.original_of(slot);
  const auto games = static_cast<int>(stored.row.plan.games());
  if (slot / games >= std::ssize(stored.pairings)) return false;
  const Pairing& pairing = stored.pairings[slot / games];
  if (slot % games % 2 == 1) players.exchange();
  return pairing.second && players == BySide<PlayerId>{stored.entrants[pairing.first],
                                                       stored.entrants[*pairing.second]};
}

RuledGame take_ruled_game(RowReader& columns) {
  return {columns.text(),        columns.number<int>(),
          columns.number<int>(), {columns.number<PlayerId>(), columns.number<PlayerId>()},
          columns.result(),      columns.number<bool>() ? Side::b : Side::a};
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

StoredTournament read_whole(sql::Connection& database, TournamentRow row) {
  StoredTournament stored = read_outline(database, std::move(row));
  const auto add_openings = [&](RowReader& columns) { stored.row.openings = columns.openings(); };
  for_each_row(database, "SELECT moves FROM openings WHERE tournament = ?", add_openings,
               stored.row.id);
  if (!is_ladder(stored.row.plan)) read_results(database, stored);
  return stored;
}

}  // namespace

StoredTournament read_outline(sql::Connection& database, TournamentRow row) {
  StoredTournament stored{std::move(row)};
  const std::string& id = stored.row.id;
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
  const auto add_attendance = [&](RowReader& columns) {
    stored.attendance.push_back({id, columns.number<PlayerId>(),
                                 static_cast<v1::Attendance>(columns.count(v1::Attendance_MAX)),
                                 columns.number<int>()});
  };
  for_each_row(database,
               "SELECT player, attendance, seed FROM attendance WHERE tournament = ? "
               "ORDER BY seed, player",
               add_attendance, id);
  stored.rulings = read_rulings(database, id);
  if (is_ladder(stored.row.plan)) {
    require_whole(stored.row.state != v1::TOURNAMENT_STATE_OPEN);
    stored.ladder = read_ladder(database, stored.row, stored.entrants);
    return stored;
  }
  stored.pairings = read_pairings(database, id, stored.entrants.size());
  require_whole(stored.row.state != v1::TOURNAMENT_STATE_RUNNING || stored.entrants.size() >= 2 ||
                is_arena(stored.row.plan));
  return stored;
}

void read_results(sql::Connection& database, StoredTournament& stored) {
  const Rulings rulings(stored.rulings);
  const auto add_result = [&](RowReader& columns) {
    GameHeader game{.tournament = TournamentSlot{.number = columns.number<int>()}};
    game.opener = columns.number<bool>() ? Side::b : Side::a;
    for (const Side side : both_sides)
      game.seats[side] = {columns.number<PlayerId>(), columns.number<SeekId>()};
    const SlotResult& last = stored.results.emplace_back(game.ended_with(columns.result()));
    require_whole(may_meet(stored, rulings, last.slot, last.players));
  };
  // The games of an arena that end after it come last, and are not among its `games_finished`.
  const std::string counted = is_arena(stored.row.plan)
                                  ? " LIMIT (SELECT games_finished FROM tournaments WHERE id = ?1)"
                                  : "";
  for_each_row(database,
               "SELECT slot, opener_is_b, a, a_seek, b, b_seek, result FROM games "
               "WHERE tournament = ?1 ORDER BY number" +
                   counted,
               add_result, stored.row.id);
}

std::optional<RuledGame> read_ruled_game(sql::Connection& database, const std::string& tournament,
                                         const GameId& id) {
  std::optional<RuledGame> game;
  for_each_row(
      database,
      "SELECT " + ruled_game_columns +
          " FROM games WHERE id = ?2 AND tournament = ?1 AND "
          "(SELECT count(*) FROM games g WHERE g.tournament = ?1 AND g.number <= games.number) "
          "<= (SELECT games_finished FROM tournaments t WHERE t.id = ?1)",
      [&](RowReader& columns) { game = take_ruled_game(columns); }, tournament, id);
  return game;
}

std::vector<RulingRow> read_rulings(sql::Connection& database, const std::string& tournament) {
  std::vector<RulingRow> rulings;
  const auto add = [&](RowReader& columns) {
    RulingRow& row = rulings.emplace_back(
        RulingRow{tournament, static_cast<v1::Ruling::Kind>(columns.count(v1::Ruling::Kind_MAX)),
                  columns.number<PlayerId>(), columns.unix_ms(), columns.text(),
                  columns.optional_number<PlayerId>()});
    row.result = columns.result();
    row.round = columns.number<int>();
    row.break_time = Millis{columns.number<std::uint32_t>()};
    if (columns.number<bool>()) row.game = take_ruled_game(columns);
    const bool is_of_a_game =
        row.kind == v1::Ruling::KIND_REPLAY || row.kind == v1::Ruling::KIND_RESULT;
    require_whole(row.game.has_value() == is_of_a_game &&
                  row.subject.has_value() == (row.kind > v1::Ruling::KIND_BREAK && !is_of_a_game));
  };
  for_each_row(database,
               "SELECT kind, arbiter, unix_ms, note, subject, counts_as, rulings.round, break_ms, "
               "id IS NOT NULL, " +
                   ruled_game_columns +
                   " FROM rulings LEFT JOIN games ON id = game WHERE rulings.tournament = ? "
                   "ORDER BY rulings.number",
               add, tournament);
  return rulings;
}

void TournamentWriter::write(const TournamentRow& row) {
  run_once(
      database_,
      "INSERT INTO tournaments (number, " + tournament_columns +
          ", season) VALUES ((SELECT coalesce(max(number), 0) + 1 FROM tournaments), ?, ?, ?, ?, "
          "?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET state = excluded.state, "
          "plan = excluded.plan, address = excluded.address, paused = excluded.paused, "
          "started_unix_ms = excluded.started_unix_ms, "
          "next_round_unix_ms = excluded.next_round_unix_ms",
      row, folded(row.plan.season()));
  if (row.openings.size() == 0) return;
  run_once(database_, replacement("openings", "tournament", "moves"), row.id, row.openings);
}

void TournamentWriter::write(const EntrantRow& row) {
  run_once(database_, insertion("entrants", "tournament, number, player"), row.tournament,
           row.number, row.player);
}

void TournamentWriter::write(const RemovalRow& row) {
  run_once(database_, insertion("removals", "tournament, player"), row.tournament, row.player);
}

void TournamentWriter::write(const AttendanceRow& row) {
  if (row.is_empty()) {
    return run_once(database_, "DELETE FROM attendance WHERE tournament = ? AND player = ?",
                    row.tournament, row.player);
  }
  run_once(database_, replacement("attendance", "tournament, player", "attendance, seed"),
           row.tournament, row.player, row.attendance, row.seed);
}

void TournamentWriter::write(const RulingRow& row) {
  run_once(
      database_,
      "INSERT INTO rulings (tournament, number, kind, arbiter, unix_ms, note, subject, game, "
      "counts_as, round, break_ms) VALUES (?1, (SELECT count(*) FROM rulings WHERE tournament = "
      "?1), ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10)",
      row.tournament, row.kind, row.by, row.unix_ms, row.note, row.subject,
      row.game ? row.game->id : GameId(), std::string(to_string(row.result)), row.round,
      row.break_time);
}

void TournamentWriter::write(const SheetRow& row) {
  const auto& [tally, points, streak] = row.sheet;
  Binder{sheet_}(row.tournament, row.entrant, tally.wins, tally.draws, tally.losses, points, streak)
      .run();
  Binder{progress_}(row.games_finished, 0.0, row.tournament).run();
}

void TournamentWriter::write(const DropEntrant& drop) {
  // The others move up by way of negative numbers, since no two entrants may ever have one.
  for (const char* step :
       {"DELETE FROM entrants WHERE tournament = ? AND number = ?",
        "UPDATE entrants SET number = -number WHERE tournament = ? AND number > ?",
        "UPDATE entrants SET number = -number - 1 WHERE tournament = ? AND -number > ?"}) {
    run_once(database_, step, drop.tournament, drop.number);
  }
}

void TournamentWriter::write(const RoundRow& row) {
  run_once(database_, replacement("rounds", "tournament, round", "pairings"), row.tournament,
           row.pairings);
}

void TournamentWriter::write(const VersionRow& row) {
  run_once(
      database_,
      replacement("versions", "tournament, number",
                  "player, name, first_slot, anchor, since_unix_ms, unable_name, unable_unix_ms"),
      row.tournament, row.number, row.player, row.name, row.first_slot, row.anchor,
      row.since_unix_ms, row.unable_name, row.unable_unix_ms);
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

void number_rounds(sql::Connection& database) {
  std::vector<TournamentRow> rows;
  for_each_row(database,
               select_tournaments + "WHERE id IN (SELECT tournament FROM rounds WHERE round = 2)",
               [&](RowReader& row) { rows.push_back(row.tournament()); });
  for (const TournamentRow& row : rows) {
    const std::vector<Pairing> pairings = read_outline(database, row).pairings;
    for (std::int64_t number = 1; number < std::ssize(pairings); ++number) {
      if (pairings[number].round == pairings[number - 1].round) continue;
      for (const std::string table : {"games", "live_games"}) {
        run_once(database, "UPDATE " + table + " SET round = ? WHERE tournament = ? AND slot >= ?",
                 pairings[number].round, row.id, number * row.plan.games());
      }
    }
  }
}

std::optional<StoredTournament> read_tournament(sql::Connection& database, const std::string& id) {
  std::optional<StoredTournament> stored;
  const auto read = [&](RowReader& row) { stored = read_whole(database, row.tournament()); };
  for_each_row(database, select_tournaments + "WHERE id = ?", read, id);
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
  for_each_row(database,
               select_tournaments +
                   "WHERE state IN ('open', 'running') OR id IN (SELECT tournament FROM "
                   "live_games) ORDER BY number",
               [&](RowReader& row) {
                 const TournamentRow& read =
                     all.emplace_back(read_whole(database, row.tournament())).row;
                 v1::TournamentSettings asked = read.plan;
                 // Only an arena finishes while games of it are in play.
                 require_whole(read.state != v1::TOURNAMENT_STATE_FINISHED || is_arena(asked));
                 // A round robin's rounds are the server's own doing.
                 if (asked.format() == v1::FORMAT_ROUND_ROBIN) asked.clear_rounds();
                 require_whole(checked_plan(asked, any) &&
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
    require_whole(tournament != nullptr &&
                  may_meet(*tournament, Rulings(tournament->rulings), slot->number, players) &&
                  slots.insert(slot->number).second);
  }
}

}  // namespace inarow::server
