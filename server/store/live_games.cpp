#include "server/store/live_games.hpp"

#include "common/time/instant.hpp"
#include "server/model/first_move.hpp"
#include "server/model/snapshot.hpp"
#include "server/model/standing.hpp"
#include "server/store/columns.hpp"
#include "server/store/recent_moves.hpp"

namespace inarow::server {
namespace {

v1::Game live_snapshot(sql::Connection& database, GameRow row, const RecentMoves& recent) {
  recent.add_to(row);
  const auto statement =
      database.prepare("SELECT " + player_columns + ", wins IS NOT NULL, " + score_columns +
                       " FROM players LEFT JOIN scores "
                       "ON ruleset = ? AND player = players.id WHERE players.id = ?");
  BySide<v1::Player> players;
  for (const Side side : both_sides) {
    Binder{statement}(row.header.settings.rules.name(), row.header.seats[side].player);
    if (!statement->step()) throw Damage("a game has an unknown player");
    RowReader columns(statement);
    players[side] = columns.player();
    if (columns.number<bool>())
      set_rating(players[side], columns.score({}, {}).rating_at(unix_ms_now()));
  }
  v1::Game game = snapshot_of(row, std::move(players));
  game.mutable_timing()->set_a_ms(wire::write(row.clocks.a));
  game.mutable_timing()->set_b_ms(wire::write(row.clocks.b));
  game.mutable_timing()->set_running(is_on_the_clock(row.header, replay(row)));
  return game;
}

}  // namespace

std::optional<v1::Game> read_live_game(sql::Connection& database, const GameId& id) {
  const auto statement =
      database.prepare("SELECT " + game_columns + " FROM live_games WHERE id = ?");
  if (!Binder{statement}(id).step()) return std::nullopt;
  return live_snapshot(database, RowReader(statement).game(), RecentMoves(database));
}

v1::GameList read_live_games(sql::Connection& database, const std::string& cursor, int size,
                             const std::string& tournament) {
  const RecentMoves recent(database);
  const auto statement = database.prepare("SELECT " + game_columns +
                                          " FROM live_games WHERE NOT private AND id < ?1 AND "
                                          "(?2 = '' OR tournament = ?2) ORDER BY id DESC LIMIT ?3");
  // An id starts with its game's time, and is letters and digits, which all sort before the tilde.
  Binder{statement}(cursor.empty() ? std::string("~") : cursor, tournament, size + 1);
  v1::GameList list;
  while (statement->step()) {
    if (list.games_size() == size) {
      list.set_next(list.games().rbegin()->id());
      break;
    }
    *list.add_games() = live_snapshot(database, RowReader(statement).game(), recent);
  }
  return list;
}

}  // namespace inarow::server
