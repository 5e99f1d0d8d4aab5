#include "bot/engine/json_protocol.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <istream>
#include <limits>
#include <ostream>

#include "bot/engine/conversation.hpp"
#include "common/rules/notation.hpp"
#include "common/text/json.hpp"

namespace inarow::engine {
namespace {

using Json = nlohmann::json;

constexpr Millis default_time{1000};

std::optional<int> as_int(const Json& value) {
  constexpr double limit = 1e9;
  if (!value.is_number_integer() || std::abs(value.get<double>()) > limit) return std::nullopt;
  return value.get<int>();
}

Parsed<Ruleset> read_rules(const Json& request) {
  for (const char* name : {"width", "height", "k"}) {
    if (!request.contains(name) || !as_int(request[name])) {
      return tl::unexpected(fmt::format("'{}' must be a whole number", name));
    }
  }
  Variant variant;
  for (const Rule rule : all_rules) {
    const std::string name(to_string(rule));
    if (request.contains(name) && !request[name].is_boolean()) {
      return tl::unexpected(fmt::format("'{}' must be true or false", name));
    }
    variant = variant.with(rule, request.value(name, false));
  }
  return Ruleset::make(as_int(request["width"]).value(), as_int(request["height"]).value(),
                       as_int(request["k"]).value(), variant);
}

Parsed<Game> read_game(const Json& request, const Ruleset& rules) {
  if (!request.contains("moves") || !request["moves"].is_array()) {
    return tl::unexpected<std::string>("'moves' must be a list of [row,col]");
  }
  Game game(rules);
  for (const Json& move : request["moves"]) {
    const int number = game.plies() + 1;
    if (!move.is_array() || move.size() != 2 || !as_int(move[0]) || !as_int(move[1])) {
      return tl::unexpected(fmt::format("move {}: a cell is [row,col]", number));
    }
    const Cell cell{*as_int(move[0]), *as_int(move[1])};
    if (const auto played = game.set_stone(cell); !played) {
      return tl::unexpected(fmt::format("move {} ({}): {}", number, cell_name(cell, rules),
                                        to_string(played.error())));
    }
  }
  if (game.over()) return tl::unexpected(std::string(to_string(IllegalMove::game_over)));
  return game;
}

Parsed<Game> add_chosen(const Json& request, const Game& game) {
  if (!game.rules().has_opening() || !request.contains("chosen")) return game;
  const Json& words = request["chosen"];
  const auto is_word = [](const Json& word) { return word.is_string(); };
  const bool is_list = words.is_array() && std::ranges::all_of(words, is_word);
  const auto chosen = is_list ? choices_in(words.dump(), game.rules()) : std::nullopt;
  if (const auto with_them = chosen ? game.with_chosen(*chosen) : std::nullopt) return *with_them;
  return failure("'chosen' must list the choices that the opening has had");
}

std::string answer_of(const Act& act, const Ruleset& rules) {
  if (const Cell* const cell = std::get_if<Cell>(&act))
    return fmt::format("[{},{}]", cell->row, cell->col);
  return fmt::format(R"("{}")", choice_text(std::get<OpeningChoice>(act), rules));
}

Parsed<Millis> read_time(const Json& request) {
  const auto time = request.find("time_ms");
  if (time == request.end() || time->is_null()) return default_time;
  if (!time->is_number() || time->get<double>() < 0) {
    return tl::unexpected<std::string>("'time_ms' must be a number, 0 or more");
  }
  constexpr double day_ms = 86'400'000;
  return Millis(static_cast<Millis::rep>(std::min(time->get<double>(), day_ms)));
}

template <class Number>
std::optional<Number> limit_in(const Json& request, const char* name) {
  const auto limit = request.find(name);
  if (limit == request.end() || !limit->is_number_unsigned()) return std::nullopt;
  return static_cast<Number>(std::clamp<std::uint64_t>(limit->get<std::uint64_t>(), 1,
                                                       std::numeric_limits<Number>::max()));
}

}  // namespace

Parsed<JsonRequest> parse_json_request(std::string_view line) {
  if (line.size() > longest_json_request) {
    return tl::unexpected(fmt::format("the line is longer than {} bytes", longest_json_request));
  }
  const Json request = Json::parse(line, nullptr, /*allow_exceptions=*/false);
  if (!request.is_object()) return tl::unexpected<std::string>("the line is not a JSON object");
  return read_rules(request)
      .and_then([&](const Ruleset& rules) { return read_game(request, rules); })
      .and_then([&](const Game& game) { return add_chosen(request, game); })
      .and_then([&](const Game& game) {
        return read_time(request).map([&](Millis time) {
          return JsonRequest{game, time, limit_in<std::uint64_t>(request, "nodes"),
                             limit_in<int>(request, "depth")};
        });
      });
}

std::string json_error(const std::string& message) { return json_line(Json{{"error", message}}); }

bool serve_json(std::istream& in, std::ostream& out, search::Player& player,
                const search::Limits& caps) {
  bool all_good = true;
  const auto say = [&out](const std::string& answer) { out << answer << '\n' << std::flush; };
  say("ready");

  std::atomic<bool> leaving = false;
  BackgroundMove thinking(leaving);
  while (const auto line = next_request(*in.rdbuf(), longest_json_request, "\n")) {
    thinking.wait();
    if (!out) break;
    const auto request = parse_json_request(*line);
    if (!request) {
      all_good = false;
      say(json_error(request.error()));
      continue;
    }
    const search::Limits limits{
        std::min(request->time, caps.time.value_or(request->time)),
        request->nodes ? std::min(*request->nodes, caps.nodes.value_or(*request->nodes))
                       : caps.nodes,
        &leaving, request->depth};
    thinking.start([&, limits, game = request->game] {
      say(answer_of(player.act(game, limits), game.rules()));
    });
  }
  thinking.finish(default_time);
  return all_good;
}

}  // namespace inarow::engine
