#include "server/store/public_queries.hpp"

#include <algorithm>
#include <limits>

#include "server/model/first_move.hpp"
#include "server/model/page.hpp"
#include "server/model/snapshot.hpp"
#include "server/model/standing.hpp"
#include "server/store/columns.hpp"
#include "server/store/recent_moves.hpp"

namespace inarow::server {

Refusable<v1::ServerMessage> PublicQueries::ask(const v1::ClientMessage& request) {
  v1::ServerMessage reply = archive_.answer({.request = request}).value();
  if (reply.has_error()) return tl::unexpected(wire::read(reply.error()));
  return reply;
}

v1::Game PublicQueries::live_game(GameRow row, const RecentMoves& recent) {
  recent.add_to(row);
  const auto statement =
      database_.prepare("SELECT name, bot, " + score_columns +
                        " FROM players LEFT JOIN scores "
                        "ON ruleset = ? AND player = players.id WHERE players.id = ?");
  BySide<v1::Player> players;
  for (const Side side : both_sides) {
    Binder{statement}(row.header.settings.rules.name(), row.header.seats[side].player);
    if (!statement->step()) throw Damage("a game has an unknown player");
    RowReader columns(statement);
    players[side].set_name(columns.text());
    players[side].set_bot(columns.number<bool>());
    if (statement->is_null(2)) continue;
    set_rating(players[side], columns.score({}, {}).rating_at(unix_ms_now()));
  }
  v1::Game game = snapshot_of(row, std::move(players));
  game.mutable_timing()->set_a_ms(wire::write(row.clocks.a));
  game.mutable_timing()->set_b_ms(wire::write(row.clocks.b));
  game.mutable_timing()->set_running(is_on_the_clock(row.header, replay(row)));
  return game;
}

Refusable<v1::Game> PublicQueries::game(const GameId& id) {
  const sql::Transaction one_moment(database_, sql::reading);
  const auto statement =
      database_.prepare("SELECT " + game_columns + " FROM live_games WHERE id = ?");
  if (Binder{statement}(id).step()) {
    return live_game(RowReader(statement).game(), RecentMoves(database_));
  }
  return ask(requests::watch(id)).map([](const v1::ServerMessage& reply) { return reply.game(); });
}

v1::GameList PublicQueries::live_games(const requests::Page& page, const std::string& tournament) {
  const sql::Transaction one_moment(database_, sql::reading);
  const RecentMoves recent(database_);
  const auto statement =
      database_.prepare("SELECT " + game_columns +
                        " FROM live_games WHERE NOT private AND id < ?1 AND "
                        "(?2 = '' OR tournament = ?2) ORDER BY id DESC LIMIT ?3");
  // An id starts with its game's time, and is letters and digits, which all sort before the tilde.
  Binder{statement}(page.cursor.empty() ? std::string("~") : page.cursor, tournament,
                    page.size + 1);
  v1::GameList list;
  while (statement->step()) {
    if (list.games_size() == page.size) {
      list.set_next(list.games().rbegin()->id());
      break;
    }
    *list.add_games() = live_game(RowReader(statement).game(), recent);
  }
  return list;
}

Refusable<v1::GameList> PublicQueries::finished_games(const requests::Page& page,
                                                      const GameFilter& filter) {
  constexpr std::int64_t highest = std::numeric_limits<std::int64_t>::max();
  // However few of them may be shown, so that the work is bounded.
  constexpr int most_rows = 2000;
  const auto before = page.cursor.empty() ? highest : parse_integer(page.cursor, 0, highest);
  if (!before) return bad_cursor();
  const auto player = filter.player.empty() ? PlayerId{} : archive_.player_called(filter.player);
  if (!player) return tl::unexpected(player.error());
  const std::string looked_at = !filter.player.empty()      ? "number IN " + games_of_player
                                : filter.tournament.empty() ? "number < ?2"
                                                            : "number < ?2 AND tournament = ?4";
  const auto statement = database_.prepare(
      "SELECT number, NOT private AND result != ?5 AND "
      "CASE WHEN ?4 = '' THEN NOT walkover ELSE coalesce(tournament, '') = ?4 END AND "
      "(NOT ?6 OR result = CASE WHEN a = ?1 THEN 'B' ELSE 'A' END), id FROM games WHERE " +
      looked_at + " ORDER BY number DESC LIMIT ?3");
  const bool from_latest = !filter.player.empty() && page.cursor.empty();
  Binder{statement}(*player, from_latest ? 0 : *before, most_rows + 2, filter.tournament,
                    std::string(to_string(Result::voided)), filter.lost);
  v1::GameList list;
  std::int64_t last = 0;
  for (int seen = 0; statement->step(); ++seen) {
    if (list.games_size() == page.size || seen == most_rows) {
      list.set_next(std::to_string(last));
      break;
    }
    RowReader row(statement);
    last = row.number();
    if (!row.number<bool>()) continue;
    if (const auto reply = ask(requests::watch(row.text()))) *list.add_games() = reply->game();
  }
  return list;
}

std::vector<v1::Player> PublicQueries::players(const Name& start, int most) {
  const auto statement = database_.prepare(
      "SELECT name, bot FROM players WHERE name_key BETWEEN ? AND ? "
      "AND NOT deleted AND token_hash <> ? ORDER BY name_key LIMIT ?");
  Binder{statement}(start.key, start.key + "\U0010FFFF", barred_mark, most);
  std::vector<v1::Player> found;
  while (statement->step()) {
    RowReader row(statement);
    found.emplace_back().set_name(row.text());
    found.back().set_bot(row.number<bool>());
  }
  return found;
}

RulesetList PublicQueries::rulesets(const requests::Page& page) {
  RulesetList list;
  if (page.cursor.empty()) {
    const auto played = database_.prepare("SELECT ruleset FROM scores WHERE ruleset = ? LIMIT 1");
    for (const std::string_view preset : Ruleset::preset_names) {
      if (!Binder{played}(std::string(preset)).step()) continue;
      list.rulesets.push_back(RowReader(played).ruleset());
    }
  }
  // One seek a ruleset, where DISTINCT would read every player's score.
  const auto following =
      database_.prepare("SELECT ruleset FROM scores WHERE ruleset > ? ORDER BY ruleset LIMIT 1");
  int others = 0;
  for (std::string name = page.cursor; Binder{following}(name).step();) {
    const Ruleset rules = RowReader(following).ruleset();
    name = following->text(0);
    if (std::ranges::count(Ruleset::preset_names, name) != 0) continue;
    if (others++ == page.size) {
      list.next = list.rulesets.back().name();
      break;
    }
    list.rulesets.push_back(rules);
  }
  return list;
}

}  // namespace inarow::server
