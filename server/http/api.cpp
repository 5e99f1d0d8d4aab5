#include "server/http/api.hpp"

#include <array>

#include "common/session/to_record.hpp"
#include "common/text/json.hpp"
#include "common/text/unicode.hpp"
#include "server/http/api_json.hpp"

namespace inarow::server {
namespace {

using api_json::Json;

constexpr int usual_page_size = 50;
constexpr int largest_page_size = 100;

/// What a route is asked for. `key` is the part of the path that its pattern leaves open.
struct Call {
  PublicQueries& queries;
  std::string key;
  requests::Page page;
  GameFilter filter;
  std::string name_start;
  const Address& games;
};

template <class Items>
Json list_of(const char* name, const Items& items, const std::string& next) {
  Json list = Json::array();
  for (const auto& item : items) list.push_back(api_json::write(item));
  return {{name, std::move(list)}, {"next", next.empty() ? Json() : Json(next)}};
}

Json games_of(const v1::GameList& list) { return list_of("games", list.games(), list.next()); }

Refusable<Json> get_rulesets(const Call& call) {
  const RulesetList list = call.queries.rulesets(call.page);
  return list_of("rulesets", list.rulesets, list.next);
}

Refusable<Json> get_leaderboard(const Call& call) {
  const auto rules = Ruleset::parse(call.key);
  if (!rules) return refuse(v1::ERROR_CODE_BAD_RULESET, rules.error());
  const auto reply = call.queries.ask(requests::leaderboard(*rules, call.page));
  if (!reply) return tl::unexpected(reply.error());
  Json json = list_of("entries", reply->leaderboard().entries(), reply->leaderboard().next());
  json["ruleset"] = api_json::write(*rules);
  return json;
}

Refusable<Json> get_live_games(const Call& call) {
  return games_of(call.queries.live_games(call.page, call.filter.tournament));
}

Refusable<Json> get_finished_games(const Call& call) {
  return call.queries.finished_games(call.page, call.filter).map(games_of);
}

Refusable<Json> get_game(const Call& call) {
  const auto game = call.queries.game(call.key);
  if (!game) return tl::unexpected(game.error());
  return api_json::write_in_full(*game, unix_ms_now());
}

Refusable<Json> get_record(const Call& call) {
  const auto game = call.queries.game(call.key);
  if (!game) return tl::unexpected(game.error());
  const auto record = to_record(*game);
  if (!record)
    return refuse(v1::ERROR_CODE_NO_SUCH_GAME, "that game has no record until it is over");
  return Json::parse(to_json_line(*record));
}

Refusable<Json> get_games_of_player(const Call& call) {
  const auto reply = call.queries.ask(requests::history(call.key, call.page));
  if (!reply) return tl::unexpected(reply.error());
  return games_of(reply->game_list());
}

Refusable<Json> get_players(const Call& call) {
  const auto start = Name::parse(trimmed(call.name_start));
  if (!start) return refuse(v1::ERROR_CODE_BAD_NAME, "q: " + start.error());
  Json list = Json::array();
  for (const v1::Player& player : call.queries.players(*start, call.page.size)) {
    list.push_back(api_json::write(player));
  }
  return Json{{"players", std::move(list)}};
}

Refusable<Json> get_server(const Call& call) {
  const Address& games = call.games;
  return Json{{"port", games.port},
              {"tls", games.tls},
              {"fingerprint", games.fingerprint.empty() ? Json() : Json(games.fingerprint)}};
}

Refusable<Json> get_tournaments(const Call& call) {
  const auto reply = call.queries.ask(requests::list_tournaments(call.page));
  if (!reply) return tl::unexpected(reply.error());
  const v1::TournamentList& list = reply->tournament_list();
  return list_of("tournaments", list.tournaments(), list.next());
}

Refusable<Json> get_tournament(const Call& call) {
  const auto reply = call.queries.ask(requests::get_tournament(call.key));
  if (!reply) return tl::unexpected(reply.error());
  return api_json::write(reply->tournament());
}

struct Route {
  /// A `*` stands for one part of the path.
  std::string_view pattern;
  Refusable<Json> (*get)(const Call&);
};

constexpr std::array routes{
    Route{"/api/v1/rulesets", get_rulesets},
    Route{"/api/v1/leaderboards/*", get_leaderboard},
    Route{"/api/v1/live-games", get_live_games},
    Route{"/api/v1/games", get_finished_games},
    Route{"/api/v1/games/*", get_game},
    Route{"/api/v1/games/*/record", get_record},
    Route{"/api/v1/players", get_players},
    Route{"/api/v1/server", get_server},
    Route{"/api/v1/players/*/games", get_games_of_player},
    Route{"/api/v1/tournaments", get_tournaments},
    Route{"/api/v1/tournaments/*", get_tournament},
};

/// What the `*` stands for, if `path` fits `pattern`.
std::optional<std::string> key_in(const std::string& path, std::string_view pattern) {
  const std::size_t star = pattern.find('*');
  if (star == std::string_view::npos) {
    return path == pattern ? std::optional(std::string()) : std::nullopt;
  }
  if (path.size() < pattern.size() || !path.starts_with(pattern.substr(0, star)) ||
      !path.ends_with(pattern.substr(star + 1))) {
    return std::nullopt;
  }
  std::string key = path.substr(star, path.size() - pattern.size() + 1);
  if (key.find('/') != std::string::npos) return std::nullopt;
  return key;
}

Refusable<requests::Page> page_in(const HttpRequest& request) {
  const std::string given = request.parameter("size");
  const auto size = given.empty() ? usual_page_size : parse_integer(given, 1, largest_page_size);
  if (!size) return refuse(v1::ERROR_CODE_BAD_REQUEST, "size: " + size.error());
  // The cursor goes into a protobuf string, which must be UTF-8.
  return requests::Page{printable(request.parameter("cursor")), static_cast<int>(*size)};
}

Refusable<Json> route(PublicQueries& queries, const Address& games, const HttpRequest& request) {
  const auto page = page_in(request);
  if (!page) return tl::unexpected(page.error());
  const std::string result = request.parameter("result");
  const GameFilter filter{request.parameter("tournament"), printable(request.parameter("player")),
                          result == "loss"};
  if (!result.empty() && (!filter.lost || filter.player.empty())) {
    return refuse(v1::ERROR_CODE_BAD_REQUEST,
                  "result: only 'loss' is known, and it needs a player");
  }
  for (const auto& [pattern, get] : routes) {
    if (const auto key = key_in(request.path, pattern)) {
      return get(
          {queries, printable(*key), *page, filter, printable(request.parameter("q")), games});
    }
  }
  return refuse(v1::ERROR_CODE_UNKNOWN_REQUEST, "there is no route " + in_quotes(request.path));
}

int status_of(v1::ErrorCode code) {
  switch (code) {
    case v1::ERROR_CODE_UNKNOWN_REQUEST:
    case v1::ERROR_CODE_NO_SUCH_GAME:
    case v1::ERROR_CODE_NO_SUCH_PLAYER:
    case v1::ERROR_CODE_NO_SUCH_TOURNAMENT: return 404;
    default: return 400;
  }
}

HttpResponse json_response(int status, const Json& json) {
  return {status, "application/json", json_line(json) + "\n"};
}

}  // namespace

HttpResponse Api::answer(const HttpRequest& request) {
  Refusable<Json> json;
  try {
    json = queries_.use([&](PublicQueries& queries) {
      queries.give_way();
      return route(queries, games_, request);
    });
  } catch (const sql::Unavailable&) {
    return json_response(503, {{"code", code_name(v1::ERROR_CODE_SERVER_ERROR)},
                               {"message", "the database is out of reach; try again"}});
  }
  if (json) return json_response(200, *json);
  const Refusal& refusal = json.error();
  return json_response(status_of(refusal.code),
                       {{"code", code_name(refusal.code)}, {"message", refusal.reason}});
}

}  // namespace inarow::server
