#include "server/store/recovery.hpp"

#include <algorithm>
#include <unordered_set>

#include "server/store/columns.hpp"
#include "server/store/community.hpp"
#include "server/store/recent_moves.hpp"
#include "server/store/tournaments.hpp"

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
  for_each_row(database,
               "SELECT code, host, seek, " + settings_columns +
                   ", host_is_b, expires_unix_ms, address, start FROM invitations "
                   "ORDER BY expires_unix_ms, code",
               [&](RowReader& row) {
                 recovered.invitations.push_back({row.text(), known(row.number<PlayerId>()),
                                                  row.number<SeekId>(), row.settings(),
                                                  row.number<bool>() ? Side::b : Side::a,
                                                  row.number(), row.text()});
                 Settings& settings = recovered.invitations.back().settings;
                 settings.start = row.cells();
                 if (!wire::read(wire::write(settings)))
                   throw Damage("an invitation is impossible");
               });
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
               "WHERE number > (SELECT max(number) FROM games) - 50000 "
               "ORDER BY number",
               [&](RowReader& row) {
                 recovered.meetings.push_back({row.number<PlayerId>(), row.number<PlayerId>()});
                 if (row.number<bool>()) recovered.meetings.back().exchange();
               });
  return recovered;
}

}  // namespace inarow::server
