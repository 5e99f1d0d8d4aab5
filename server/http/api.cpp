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
  Archive& archive;
  std::string key;
  requests::Page page;
  requests::GameFilter filter;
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

Json games_in(const v1::ServerMessage& reply) { return games_of(reply.game_list()); }

Refusable<Json> get_rulesets(const Call& call) {
  return call.archive.ask(requests::list_rulesets(call.page))
      .map([](const v1::ServerMessage& reply) {
        return list_of("rulesets", reply.ruleset_list().rulesets(), reply.ruleset_list().next());
      });
}

Refusable<Json> get_leaderboard(const Call& call) {
  const auto rules = Ruleset::parse(call.key);
  if (!rules) return refuse(v1::ERROR_CODE_BAD_RULESET, rules.error());
  return call.archive.ask(requests::leaderboard(*rules, call.page))
      .map([&](const v1::ServerMessage& reply) {
        Json json = list_of("entries", reply.leaderboard().entries(), reply.leaderboard().next());
        json["ruleset"] = api_json::write(wire::write(*rules));
        return json;
      });
}

Refusable<Json> get_live_games(const Call& call) {
  return games_of(call.archive.live_games(call.page, call.filter.tournament));
}

Refusable<Json> get_finished_games(const Call& call) {
  return call.archive.ask(requests::list_games(call.filter, call.page)).map(games_in);
}

Refusable<Json> get_game(const Call& call) {
  return call.archive.find_game(call.key).map(api_json::write_in_full);
}

Refusable<Json> get_record(const Call& call) {
  return call.archive.find_game(call.key).and_then([](const v1::Game& game) -> Refusable<Json> {
    if (const auto record = to_record(game)) return Json::parse(to_json_line(*record));
    return refuse(v1::ERROR_CODE_NO_SUCH_GAME, "that game has no record until it is over");
  });
}

Refusable<Json> get_games_of_player(const Call& call) {
  return call.archive.ask(requests::history(call.key, call.page)).map(games_in);
}

Refusable<Json> get_players(const Call& call) {
  const auto reply = call.archive.ask(requests::find_players(call.name_start, call.page));
  if (!reply) return refuse(reply.error().code, "q: " + reply.error().reason);
  Json list = Json::array();
  for (const auto& entry : reply->player_list().players())
    list.push_back(api_json::write(entry.player()));
  return Json{{"players", std::move(list)}};
}

Refusable<Json> get_server(const Call& call) {
  const Address& games = call.games;
  return Json{{"port", games.port},
              {"tls", games.tls},
              {"fingerprint", games.fingerprint.empty() ? Json() : Json(games.fingerprint)}};
}

Refusable<Json> get_tournaments(const Call& call) {
  return call.archive.ask(requests::list_tournaments(call.page))
      .map([](const v1::ServerMessage& reply) {
        const v1::TournamentList& list = reply.tournament_list();
        return list_of("tournaments", list.tournaments(), list.next());
      });
}

Refusable<Json> get_tournament(const Call& call) {
  return call.archive.ask(requests::get_tournament(call.key))
      .map([](const v1::ServerMessage& reply) { return api_json::write(reply.tournament()); });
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

Refusable<Json> route(Archive& archive, const Address& games, const HttpRequest& request) {
  const auto page = page_in(request);
  if (!page) return tl::unexpected(page.error());
  const std::string result = request.parameter("result");
  const requests::GameFilter filter{printable(request.parameter("tournament")),
                                    printable(request.parameter("player")), result == "loss"};
  if (!result.empty() && (!filter.lost || filter.player.empty())) {
    return refuse(v1::ERROR_CODE_BAD_REQUEST,
                  "result: only 'loss' is known, and it needs a player");
  }
  for (const auto& [pattern, get] : routes) {
    if (const auto key = key_in(request.path, pattern)) {
      return get(
          {archive, printable(*key), *page, filter, printable(request.parameter("q")), games});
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
    json = archive_.use([&](Archive& archive) {
      archive.give_way_to_checkpoint();
      return route(archive, games_, request);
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
