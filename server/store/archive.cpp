#include "server/store/archive.hpp"

#include <fmt/format.h>

#include <thread>

#include "common/text/unicode.hpp"
#include "server/model/page.hpp"
#include "server/model/refusals.hpp"
#include "server/model/reply.hpp"
#include "server/model/snapshot.hpp"
#include "server/store/columns.hpp"
#include "server/store/leaderboard.hpp"
#include "server/store/live_games.hpp"
#include "server/store/store.hpp"
#include "server/store/tournament_reports.hpp"

namespace inarow::server {
namespace {

constexpr std::size_t page_bytes = 128 << 10;
/// A renewed seek is looked for among this many of the player's latest games.
constexpr int recent_games = 1024;

/// The `player_columns` of whoever has that seat.
std::string player_at(const char* seat) {
  return fmt::format("(SELECT name {0}), (SELECT bot {0}), (SELECT kind {0})",
                     fmt::format("FROM players WHERE players.id = {}", seat));
}

/// As `Seat.version`: how many versions of that seat's player a ladder had by then.
std::string version_at(const char* seat) {
  return fmt::format(
      "(SELECT count(*) FROM versions v WHERE v.tournament = games.tournament "
      "AND v.player = games.{} AND v.first_slot <= games.slot)",
      seat);
}

const std::string select_games =
    fmt::format("SELECT number, {}, {}, {}, {}, {} FROM games ", finished_game_columns,
                player_at("a"), player_at("b"), version_at("a"), version_at("b"));

/// Of a row of `select_games`. With `counted_only`, nothing for a game that is in no public list.
std::optional<v1::Game> read_game(const sql::Prepared& statement, std::optional<PlayerId> asker,
                                  bool counted_only = false) {
  RowReader columns(statement);
  columns.number();
  const FinishedGameRow row = columns.finished_game();
  if (counted_only && !row.counts()) return std::nullopt;
  BySide<v1::Player> players{columns.player(), columns.player()};
  const Game replayed = replay(row.game);
  Situation situation =
      situation_of(row.game.header, replayed, players.a.house() || players.b.house());
  situation.over = situation.closed = true;
  situation.followed = row.series_goes_on_by_itself();
  v1::Game game = snapshot_of(row.game, std::move(players));
  for (v1::Seat* const seat : {game.mutable_a(), game.mutable_b()})
    seat->set_version(columns.number<std::uint32_t>());
  add_situation(game, situation, row.game.header.series.after(row.ending.result));
  add_ending(game, wire::write(row.ending, replayed, row.ratings, row.ended_unix_ms));
  game.mutable_timing()->set_a_ms(wire::write(row.game.clocks.a));
  game.mutable_timing()->set_b_ms(wire::write(row.game.clocks.b));
  for (const Side side : both_sides) {
    if (row.game.header.seats[side].player == asker) game.set_your_side(wire::write(side));
  }
  return game;
}

/// Has `read` make a game, or nothing, of each row, whose first column is the game's number. It
/// looks at `most_rows`, however few of them may be shown, so that the work is bounded. `statement`
/// must select one more than that, to tell whether the list goes on.
template <class Read>
v1::GameList read_page(const sql::Prepared& statement, int size, int most_rows, const Query& query,
                       Read read) {
  v1::GameList list;
  std::size_t bytes = 0;
  std::int64_t last = 0;
  for (int seen = 0; statement->step(); ++seen) {
    if (list.games_size() == size || seen == most_rows ||
        bytes > query.most_bytes.value_or(page_bytes)) {
      list.set_next(std::to_string(last));
      break;
    }
    last = statement->number(0);
    if (std::optional<v1::Game> game = read()) {
      bytes += game->ByteSizeLong();
      *list.add_games() = std::move(*game);
    }
  }
  return list;
}

Refusal no_such_game(const GameId& id) {
  return {v1::ERROR_CODE_NO_SUCH_GAME, "there is no game " + in_quotes(id)};
}

/// Why a game that is not in memory cannot be played, or why there is no such game.
Refusal explain(const std::optional<v1::Game>& game, const v1::ClientMessage& request) {
  if (!game) return no_such_game(game_id_of(request));
  if (game->your_side() == v1::SIDE_UNSPECIFIED) {
    return {v1::ERROR_CODE_NOT_YOUR_GAME, "you did not play in that game"};
  }
  if (request.has_say() || request.make_offer().kind() == v1::OFFER_KIND_REMATCH) {
    return {v1::ERROR_CODE_OPPONENT_GONE, "that game has closed: start a new one"};
  }
  return {v1::ERROR_CODE_GAME_OVER, "the game is already over"};
}

}  // namespace

Archive::Archive(const Source& source) : database_(source.open_for_reading()) {
  if (!source.file().empty()) log_ = source.file().string() + "-wal";
}

void Archive::give_way_to_checkpoint() {
  const auto log_bytes = [this] {
    std::error_code absent;
    const std::uintmax_t bytes = std::filesystem::file_size(log_, absent);
    return absent || bytes <= Store::usual_log_bytes ? 0 : bytes;
  };
  // A backup may be holding it, or nothing may be being written: then breaks are of no use.
  const std::uintmax_t bytes = log_bytes();
  if (bytes == 0) stubborn_log_bytes_ = 0;
  if (bytes < stubborn_log_bytes_ + Store::usual_log_bytes / 8) return;
  for (int waits = 0; waits < 100 && log_bytes() > 0; ++waits)
    std::this_thread::sleep_for(Millis{2});
  stubborn_log_bytes_ = log_bytes();
}

Answer Archive::serve(const Query& query) {
  if (query.is_for_losses()) return {.query = query, .losses = losses_to(*query.asker)};
  if (!query.is_for_precedents()) return {query, answer(query)};
  return {.query = query, .precedents = read_precedents(*database_, query.request)};
}

std::optional<v1::ServerMessage> Archive::answer(const Query& query) {
  using Reply = v1::ServerMessage;
  const v1::ClientMessage& request = query.request;
  if (query.is_page()) give_way_to_checkpoint();
  if (request.has_get_leaderboard()) {
    return reply_with(read_leaderboard(*database_, request.get_leaderboard(), query.unix_ms),
                      &Reply::mutable_leaderboard);
  }
  if (request.has_get_history()) return reply_with(history(query), &Reply::mutable_game_list);
  if (request.has_export_games()) {
    return reply_with(games_in_order(query), &Reply::mutable_game_list);
  }
  if (request.has_list_games()) return reply_with(latest_games(query), &Reply::mutable_game_list);
  if (request.has_find_players()) {
    return reply_with(find_players(request.find_players()), &Reply::mutable_player_list);
  }
  if (request.has_list_rulesets()) {
    return reply_with(rulesets(request.list_rulesets().page()), &Reply::mutable_ruleset_list);
  }
  if (request.has_list_forbidden()) {
    const auto list = [&query](const v1::Game& game) {
      return forbidden_in(game, query.most_bytes.value_or(page_bytes));
    };
    return reply_with(find_game(game_id_of(request)).map(list), &Reply::mutable_forbidden_list);
  }
  if (request.has_get_tournament()) {
    return reply_with(read_report(*database_, query), &Reply::mutable_tournament);
  }
  if (request.has_get_season())
    return reply_with(read_season(*database_, query), &Reply::mutable_season);
  if (request.has_list_tournaments()) {
    return reply_with(read_summaries(*database_, query), &Reply::mutable_tournament_list);
  }
  if (request.has_look_up()) {
    return reply_with(look_up(ascii_lower(request.look_up().code())), &Reply::mutable_invitation);
  }

  const SeekId seek = seek_id_of(request);
  const bool renewal = seek != SeekId::none;
  auto found = renewal ? game_of_seek(*query.asker, seek) : game(game_id_of(request), query.asker);
  if (renewal && !found) return std::nullopt;
  Reply reply;
  if (found && (renewal || request.has_watch() || request.has_analyse())) {
    *reply.mutable_game() = std::move(*found);
  } else {
    *reply.mutable_error() = wire::write(explain(found, request));
  }
  return reply;
}

Refusable<v1::ServerMessage> Archive::ask(const v1::ClientMessage& request) {
  v1::ServerMessage reply = answer({.request = request}).value();
  if (reply.has_error()) return tl::unexpected(wire::read(reply.error()));
  return reply;
}

Refusable<v1::Game> Archive::find_game(const GameId& id) {
  const sql::Transaction one_moment(*database_, sql::reading);
  auto found = read_live_game(*database_, id);
  if (!found) found = game(id, std::nullopt);
  if (!found) return tl::unexpected(no_such_game(id));
  return std::move(*found);
}

v1::GameList Archive::live_games(const requests::Page& page, const std::string& tournament) {
  const sql::Transaction one_moment(*database_, sql::reading);
  return read_live_games(*database_, page.cursor, page.size, tournament);
}

Refusable<v1::Invitation> Archive::look_up(const std::string& code) {
  v1::Invitation invitation;
  const auto spent = database_->prepare("SELECT fate FROM spent_invitations WHERE code = ?");
  const auto tournament = database_->prepare("SELECT id FROM tournaments WHERE code = ?");
  if (Binder{spent}(code).step()) {
    invitation.set_fate(static_cast<v1::Invitation::Fate>(RowReader(spent).number<int>()));
  } else if (Binder{tournament}(code).step()) {
    invitation.set_tournament_id(RowReader(tournament).text());
  } else {
    return refuse(v1::ERROR_CODE_NO_SUCH_INVITATION,
                  "no invitation has that code: check that it was copied whole");
  }
  return invitation;
}

std::optional<v1::Game> Archive::game(const GameId& id, std::optional<PlayerId> asker) {
  const auto statement = database_->prepare(select_games + "WHERE id = ?");
  if (!Binder{statement}(id).step()) return std::nullopt;
  return read_game(statement, asker);
}

std::optional<v1::Game> Archive::game_of_seek(PlayerId player, SeekId seek) {
  const auto statement =
      database_->prepare(select_games + "WHERE number IN " + games_of_player +
                         " AND CASE WHEN a = ?1 THEN a_seek ELSE b_seek END = ?4");
  if (!Binder{statement}(player, 0, recent_games, seek).step()) return std::nullopt;
  return read_game(statement, player);
}

Refusable<PlayerId> Archive::player_called(const std::string& text) {
  const auto name = read_name(text);
  if (!name) return tl::unexpected(name.error());
  const auto lookup = database_->prepare("SELECT id FROM players WHERE name_key = ?");
  if (Binder{lookup}(name->key).step()) return RowReader(lookup).number<PlayerId>();
  return no_such_player(*name);
}

Refusable<v1::GameList> Archive::history(const Query& query) {
  const v1::GetHistory& request = query.request.get_history();
  const auto before = number_at(request.page(), 0);
  if (!before) return bad_cursor();
  const auto found = player_called(request.name());
  if (!found) return tl::unexpected(found.error());
  const PlayerId player = *found;
  const int size = page_size(request.page());
  const auto statement = database_->prepare(select_games + "WHERE number IN " + games_of_player +
                                            " ORDER BY number DESC");
  Binder{statement}(player, *before, size + 2);
  return read_page(statement, size, size, query,
                   [&] { return read_game(statement, query.asker, query.asker != player); });
}

// The games are chosen first and read afterwards, since most of those looked at may be passed over.
Refusable<v1::GameList> Archive::latest_games(const Query& query) {
  constexpr int most_rows = 2000;
  const v1::ListGames& request = query.request.list_games();
  const bool of_player = !request.name().empty() || request.losses();
  const auto before = number_at(request.page(), of_player ? 0 : INT64_MAX);
  if (!before) return bad_cursor();
  const auto player = of_player ? player_called(request.name()) : PlayerId{};
  if (!player) return tl::unexpected(player.error());
  const std::string looked_at = of_player ? "number IN " + games_of_player
                                : request.tournament_id().empty()
                                    ? "number < ?2"
                                    : "number < ?2 AND tournament = ?4";
  const bool with_void = request.with_void() && !request.tournament_id().empty();
  const auto statement = database_->prepare(
      "SELECT number, NOT private AND result != ?5 AND "
      "CASE WHEN ?4 = '' THEN NOT walkover ELSE coalesce(tournament, '') = ?4 END AND "
      "(NOT ?6 OR result = CASE WHEN a = ?1 THEN 'B' ELSE 'A' END), id FROM games WHERE " +
      looked_at + " ORDER BY number DESC LIMIT ?3");
  Binder{statement}(*player, *before, most_rows + 2, request.tournament_id(),
                    std::string(with_void ? "" : to_string(Result::voided)), request.losses());
  return read_page(statement, page_size(request.page()), most_rows, query, [&] {
    return statement->number(1) != 0 ? game(statement->text(2), query.asker) : std::nullopt;
  });
}

Refusable<v1::GameList> Archive::games_in_order(const Query& query) {
  const v1::Page& page = query.request.export_games().page();
  const auto after = number_at(page, 0);
  if (!after) return bad_cursor();
  const std::string& tournament = query.request.export_games().tournament_id();
  const auto known = database_->prepare("SELECT 1 FROM tournaments WHERE id = ?");
  if (!tournament.empty() && !Binder{known}(tournament).step())
    return refuse(v1::ERROR_CODE_NO_SUCH_TOURNAMENT,
                  "there is no tournament " + in_quotes(tournament));
  const auto statement = database_->prepare(
      select_games + (tournament.empty() ? "WHERE ?1 = ''" : "WHERE tournament = ?1") +
      " AND number > ?2 ORDER BY number LIMIT ?3");
  Binder{statement}(tournament, *after, page_size(page) + 1);
  return read_page(statement, page_size(page), page_size(page), query,
                   [&] { return read_game(statement, std::nullopt, true); });
}

std::vector<Loss> Archive::losses_to(PlayerId player) {
  std::map<std::pair<PlayerId, Ruleset>, double> sums;
  const auto add = [&sums](RowReader& row) {
    const auto loser = row.number<PlayerId>();
    const Ruleset rules = row.ruleset();
    if (const double lost = row.real(); lost > 0) sums[{loser, rules}] += lost;
  };
  for_each_row(*database_,
               "SELECT CASE WHEN a = ?1 THEN b ELSE a END, ruleset, CASE WHEN a = ?1 "
               "THEN b_rating_before - b_rating_after ELSE a_rating_before - a_rating_after END "
               "FROM games WHERE a_rating_before NOTNULL AND number IN " +
                   games_of_player + " ORDER BY number",
               add, player, 0, INT32_MAX);
  std::vector<Loss> losses;
  losses.reserve(sums.size());
  for (const auto& [key, points] : sums) losses.push_back({key.first, key.second, points});
  return losses;
}

std::vector<v1::Game> Archive::games_after(std::int64_t& number) {
  const auto statement =
      database_->prepare(select_games + "WHERE number > ? ORDER BY number LIMIT ?");
  Binder{statement}(number, max_page_size);
  std::vector<v1::Game> games;
  while (statement->step()) {
    number = statement->number(0);
    games.push_back(read_game(statement, std::nullopt).value());
  }
  return games;
}

Refusable<v1::PlayerList> Archive::find_players(const v1::FindPlayers& request) {
  const auto start = read_name(trimmed(request.start()));
  if (!start) return tl::unexpected(start.error());
  v1::PlayerList list;
  for_each_row(
      *database_,
      "SELECT " + player_columns +
          " FROM players WHERE name_key BETWEEN ? AND ? AND kind NOT IN (?, ?) "
          "ORDER BY name_key LIMIT ?",
      [&](RowReader& row) { *list.add_players()->mutable_player() = row.player(); }, start->key,
      start->key + "\U0010FFFF", AccountKind::deleted, AccountKind::barred,
      page_size(request.page()));
  return list;
}

v1::RulesetList Archive::rulesets(const v1::Page& page) {
  v1::RulesetList list;
  const auto add = [&list](const sql::Prepared& found) {
    *list.add_rulesets() = wire::write(RowReader(found).ruleset());
  };
  if (page.cursor().empty()) {
    const auto played = database_->prepare("SELECT ruleset FROM scores WHERE ruleset = ? LIMIT 1");
    for (const std::string_view preset : Ruleset::preset_names) {
      if (Binder{played}(std::string(preset)).step()) add(played);
    }
  }
  // One seek a ruleset, where DISTINCT would read every player's score.
  const auto following =
      database_->prepare("SELECT ruleset FROM scores WHERE ruleset > ? ORDER BY ruleset LIMIT 1");
  int others = 0;
  for (std::string name = page.cursor(); Binder{following}(name).step();
       name = following->text(0)) {
    if (std::ranges::count(Ruleset::preset_names, following->text(0)) != 0) continue;
    if (others++ == page_size(page)) {
      list.set_next(name);
      break;
    }
    add(following);
  }
  return list;
}

}  // namespace inarow::server
