#include "server/http/api.hpp"

#include <array>

#include "common/report/calendar.hpp"
#include "common/report/standings_csv.hpp"
#include "common/session/to_record.hpp"
#include "common/text/json.hpp"
#include "common/text/unicode.hpp"
#include "common/text/url.hpp"
#include "common/time/instant.hpp"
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
  const std::string& link;
};

HttpResponse json_response(int status, const Json& json) {
  return {status, "application/json", json_line(json) + "\n"};
}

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

Refusable<Json> get_game_record(const Call& call) {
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

Refusable<v1::Tournament> find_tournament(const Call& call) {
  return call.archive.ask(requests::get_tournament(call.key))
      .map([](const v1::ServerMessage& reply) { return reply.tournament(); });
}

Refusable<v1::Season> find_season(const Call& call) {
  v1::ClientMessage request;
  request.mutable_get_season()->set_name(call.key);
  return call.archive.ask(request).map(
      [](const v1::ServerMessage& reply) { return reply.season(); });
}

template <auto Find>
Refusable<Json> get_in_full(const Call& call) {
  return Find(call).map([](const auto& found) { return api_json::write(found); });
}

template <auto Get>
Refusable<HttpResponse> as_json(const Call& call) {
  return Get(call).map([](const Json& json) { return json_response(200, json); });
}

/// The file's name is somebody's text, of which only plain characters reach the header.
HttpResponse download(const std::string& type, const std::string& name, std::string body) {
  std::string plain = name;
  std::ranges::replace_if(
      plain, [](char c) { return !is_letter(c) && !is_digit(c) && c != '.'; }, '-');
  return {200,
          type + "; charset=utf-8",
          std::move(body),
          {{"Content-Disposition",
            "attachment; filename=\"" + plain + "\"; filename*=UTF-8''" + percent_encoded(name)}}};
}

template <auto Find>
Refusable<HttpResponse> as_csv(const Call& call) {
  return Find(call).map([&call](const auto& found) {
    return download("text/csv", call.key + ".csv", standings_csv(found));
  });
}

template <auto Find>
Refusable<HttpResponse> as_calendar(const Call& call) {
  return Find(call)
      .and_then([&call](const auto& found) { return calendar_of(found, call.link, unix_ms_now()); })
      .map([&call](const std::string& text) {
        return download("text/calendar", call.key + ".ics", text);
      });
}

struct Route {
  /// A `*` stands for one part of the path. The first route that fits is taken.
  std::string_view pattern;
  Refusable<HttpResponse> (*get)(const Call&);
};

constexpr std::array routes{
    Route{"/api/v1/rulesets", as_json<get_rulesets>},
    Route{"/api/v1/leaderboards/*", as_json<get_leaderboard>},
    Route{"/api/v1/live-games", as_json<get_live_games>},
    Route{"/api/v1/games", as_json<get_finished_games>},
    Route{"/api/v1/games/*", as_json<get_game>},
    Route{"/api/v1/games/*/record", as_json<get_game_record>},
    Route{"/api/v1/players", as_json<get_players>},
    Route{"/api/v1/server", as_json<get_server>},
    Route{"/api/v1/players/*/games", as_json<get_games_of_player>},
    Route{"/api/v1/tournaments", as_json<get_tournaments>},
    Route{"/api/v1/tournaments/*.csv", as_csv<find_tournament>},
    Route{"/api/v1/tournaments/*.ics", as_calendar<find_tournament>},
    Route{"/api/v1/tournaments/*", as_json<get_in_full<find_tournament>>},
    Route{"/api/v1/seasons/*.csv", as_csv<find_season>},
    Route{"/api/v1/seasons/*.ics", as_calendar<find_season>},
    Route{"/api/v1/seasons/*", as_json<get_in_full<find_season>>},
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
  // A season may be called 2026/27.
  if (key.find('/') != std::string::npos && !pattern.starts_with("/api/v1/seasons/"))
    return std::nullopt;
  return key;
}

Refusable<requests::Page> page_in(const HttpRequest& request) {
  const std::string given = request.parameter("size");
  const auto size = given.empty() ? usual_page_size : parse_integer(given, 1, largest_page_size);
  if (!size) return refuse(v1::ERROR_CODE_BAD_REQUEST, "size: " + size.error());
  // The cursor goes into a protobuf string, which must be UTF-8.
  return requests::Page{printable(request.parameter("cursor")), static_cast<int>(*size)};
}

Refusable<HttpResponse> route(Archive& archive, const Address& games, const std::string& link,
                              const HttpRequest& request) {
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
      return get({archive, printable(*key), *page, filter, printable(request.parameter("q")), games,
                  link});
    }
  }
  return refuse(v1::ERROR_CODE_UNKNOWN_REQUEST, "there is no route " + in_quotes(request.path));
}

int status_of(v1::ErrorCode code) {
  switch (code) {
    case v1::ERROR_CODE_UNKNOWN_REQUEST:
    case v1::ERROR_CODE_NO_SUCH_GAME:
    case v1::ERROR_CODE_NO_SUCH_PLAYER:
    case v1::ERROR_CODE_NO_SUCH_SEASON:
    case v1::ERROR_CODE_NO_SUCH_TOURNAMENT: return 404;
    default: return 400;
  }
}

}  // namespace

HttpResponse Api::answer(const HttpRequest& request) {
  Refusable<HttpResponse> response;
  try {
    response = archive_.use([&](Archive& archive) {
      archive.give_way_to_checkpoint();
      return route(archive, games_, page_, request);
    });
  } catch (const sql::Unavailable&) {
    return json_response(503, {{"code", code_name(v1::ERROR_CODE_SERVER_ERROR)},
                               {"message", "the database is out of reach; try again"}});
  }
  if (response) return std::move(*response);
  const Refusal& refusal = response.error();
  return json_response(status_of(refusal.code),
                       {{"code", code_name(refusal.code)}, {"message", refusal.reason}});
}

}  // namespace inarow::server
