#include "server/store/recovery.hpp"

#include <algorithm>
#include <unordered_set>

#include "server/store/columns.hpp"
#include "server/store/community.hpp"
#include "server/store/recent_moves.hpp"
#include "server/store/tournaments.hpp"
#include "server/store/waits.hpp"

namespace inarow::server {
namespace {

Millis time_served(RowReader& row) {
  const Millis time{row.number()};
  if (time < Millis::zero() || time > std::chrono::years{100}) throw Damage("a time is impossible");
  return time;
}

/// After the games in play.
void read_between_games(sql::Connection& database, Recovered& recovered) {
  std::unordered_set<std::string> seen;
  for (const GameRow& game : recovered.games) seen.insert(game.header.code);
  for_each_row(database,
               "SELECT code, " + finished_game_columns +
                   " FROM games WHERE code != '' ORDER BY number DESC LIMIT 20000",
               [&](RowReader& row) {
                 if (seen.insert(row.text()).second)
                   recovered.between_games.push_back(row.finished_game());
               });
  std::ranges::reverse(recovered.between_games);
  std::unordered_set<GameId> ids;
  for (const FinishedGameRow& row : recovered.between_games) ids.insert(row.game.header.id);
  for_each_row(database,
               "SELECT id, " + finished_game_columns +
                   " FROM games WHERE id IN (SELECT game FROM rematches) ORDER BY number",
               [&](RowReader& row) {
                 if (!ids.contains(row.text()))
                   recovered.between_games.push_back(row.finished_game());
               });
}

}  // namespace

Recovered recover(sql::Connection& database) {
  Recovered recovered;
  read_community(database, recovered);
  const auto known = [&recovered](PlayerId id) { return checked_player(id, recovered); };

  for_each_row(database, "SELECT player, ruleset, " + score_columns + " FROM scores",
               [&](RowReader& row) {
                 const PlayerId player = known(row.number<PlayerId>());
                 recovered.scores.push_back(row.score(player, row.ruleset()));
               });
  read_waits(database, recovered);
  for_each_row(database, "SELECT address, kind, full_unix_ms FROM spending", [&](RowReader& row) {
    const SpendingRow& read =
        recovered.spending.emplace_back(SpendingRow{row.text(), row.number<int>(), row.number()});
    if (read.kind < 0 || read.kind >= SpendingRow::kinds || read.full_unix_ms < 0) {
      throw Damage("an address's quota is impossible");
    }
  });
  recovered.tournaments = read_unfinished_tournaments(database);
  for (const StoredTournament& tournament : recovered.tournaments) {
    if (tournament.row.organiser) known(*tournament.row.organiser);
    std::ranges::for_each(tournament.entrants, known);
    std::ranges::for_each(tournament.attendance, known, &AttendanceRow::player);
  }
  const RecentMoves recent(database);
  for_each_row(
      database,
      "SELECT " + game_columns +
          ", turn_began_ms, a_address, b_address FROM live_games ORDER BY started_unix_ms, id",
      [&](RowReader& row) {
        GameRow& game = recovered.games.emplace_back(row.game());
        game.turn_began = time_served(row);
        for (const Side side : both_sides) game.header.seats[side].address = row.text();
        recent.add_to(game);
        const BySide<Seat>& seats = game.header.seats;
        const Game replayed = replay(game);
        if (known(seats.a.player) == known(seats.b.player) || replayed.over() ||
            game.revision < static_cast<Revision>(replayed.acts())) {
          throw Damage("an unfinished game is impossible");
        }
      });
  read_between_games(database, recovered);
  for (const FinishedGameRow& row : recovered.between_games) {
    const BySide<Seat>& seats = row.game.header.seats;
    if (known(seats.a.player) == known(seats.b.player) ||
        !wire::fits(row.ending, replay(row.game))) {
      throw Damage("a finished game is impossible");
    }
  }
  for_each_row(database, "SELECT served_ms FROM service",
               [&](RowReader& row) { recovered.served = time_served(row); });
  check_slots(recovered.games, recovered.tournaments);
  for_each_row(database,
               "SELECT a, b, opener_is_b FROM games "
               "WHERE number > (SELECT max(number) FROM games) - 50000 AND result != 'Void' "
               "ORDER BY number",
               [&](RowReader& row) {
                 recovered.meetings.push_back({row.number<PlayerId>(), row.number<PlayerId>()});
                 if (row.number<bool>()) recovered.meetings.back().exchange();
               });
  return recovered;
}

}  // namespace inarow::server
