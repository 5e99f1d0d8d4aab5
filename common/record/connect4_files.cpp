// Connect Four as it comes from the web: Kaggle's episodes, and links to a solver.
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <string>

#include "common/record/formats.hpp"
#include "common/record/written_game.hpp"
#include "common/rules/notation.hpp"
#include "common/text/json.hpp"
#include "common/text/parse.hpp"
#include "common/text/unicode.hpp"

namespace inarow {
namespace {

/// What stands at `path`, such as "/steps/3", as text; empty if nothing does.
std::string episode_text(const nlohmann::json& episode, const std::string& path) {
  const nlohmann::json::json_pointer pointer(path);
  if (!episode.contains(pointer)) return {};
  const nlohmann::json& value = episode.at(pointer);
  return value.is_string() ? value.get<std::string>() : json_line(value);
}

Parsed<Ruleset> episode_rules(const nlohmann::json& episode) {
  const auto setting = [&episode](const std::string& name) {
    return to_int(episode_text(episode, "/configuration/" + name));
  };
  const auto columns = setting("columns");
  const auto rows = setting("rows");
  const auto k = setting("inarow");
  if (columns && rows && k) return Ruleset::make(*columns, *rows, *k, {Rule::gravity});
  return failure(
      R"(the episode's "configuration" needs "columns", "rows" and "inarow" as numbers)");
}

/// The rewards are 1 and -1, or 0 for both in a draw. Whoever forfeits gets none.
void add_rewards(const nlohmann::json& episode, ReadGame& read, Reason reason) {
  const auto reward = [&episode](const char* path) {
    const nlohmann::json::json_pointer pointer(path);
    return episode.contains(pointer) && episode.at(pointer).is_number()
               ? episode.at(pointer).get<double>()
               : -1.0;
  };
  const double lead = reward("/rewards/0") - reward("/rewards/1");
  if (lead != 0) add_result(read, lead > 0 ? Result::a_wins : Result::b_wins, reason);
}

/// Where the value of `pos` starts in a link, or 0.
std::size_t position_in_link(std::string_view link) {
  for (const std::string_view key : {"?pos=", "&pos="}) {
    if (const std::size_t at = link.find(key); at != std::string_view::npos) return at + key.size();
  }
  return 0;
}

}  // namespace

Read<ReadGame> read_episode(const nlohmann::json& episode, std::int64_t line) {
  const auto rules = episode_rules(episode);
  if (!rules) return error_at(line, rules.error(), {ReadFault::unsupported});
  const nlohmann::json& steps = episode.at("steps");
  if (!steps.is_array()) return error_at(line, R"(the episode's "steps" must be a list)");
  ReadGame read{Game(*rules), line};
  read.names_rules = true;
  read.players = {player_name(episode_text(episode, "/info/TeamNames/0")),
                  player_name(episode_text(episode, "/info/TeamNames/1"))};
  read.id = player_name(episode_text(episode, "/info/EpisodeId"));
  Reason reason = Reason::unknown;
  for (std::size_t step = 1; step < steps.size(); ++step) {
    const int mover = read.game.plies() % 2;
    const auto entry = [&](std::size_t index, std::string_view key) {
      return episode_text(steps[index], fmt::format("/{}/{}", mover, key));
    };
    if (ascii_lower(entry(step - 1, "status")) != "active") {
      return error_at(line, fmt::format("step {}: the player to move is not ACTIVE", step - 1),
                      {ReadFault::out_of_turn, "", read.game.plies() + 1});
    }
    const std::string status = ascii_lower(entry(step, "status"));
    if (status == "invalid") reason = Reason::illegal;
    if (status == "timeout") reason = Reason::timeout;
    if (status == "error") reason = Reason::crash;
    if (reason != Reason::unknown) break;
    const std::string action = entry(step, "action");
    const auto column = to_int(action);
    WrittenMove move{
        line, "action " + action,
        failure(fmt::format("the action {} is not a column from 0", in_quotes(action)))};
    if (column) move.cell = read.game.landing(*column);
    if (auto played = play_written(read.game, move); !played) return tl::unexpected(played.error());
  }
  add_rewards(episode, read, reason);
  return read;
}

bool starts_solver_link(std::string_view line) {
  return !is_opener(line.front()) && position_in_link(line.substr(0, line.find(' '))) > 0;
}

Read<ReadGame> read_solver_link(TextInput& input, const Ruleset& assumed) {
  std::string_view columns = input.rest().substr(position_in_link(input.rest()));
  columns = columns.substr(0, columns.find_first_of(" &#\">)"));
  input.skip_rest();
  return read_move_list({std::string(columns.empty() ? "[]" : columns), input.line_number()},
                        assumed.gravity() ? assumed : Ruleset::parse("connect4").value());
}

}  // namespace inarow
