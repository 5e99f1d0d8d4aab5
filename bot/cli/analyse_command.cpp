#include <fmt/format.h>

#include <cmath>
#include <memory>
#include <string>
#include <utility>

#include "bot/analysis/survey.hpp"
#include "bot/cli/commands.hpp"
#include "bot/cli/search_options.hpp"
#include "bot/coach/past_game.hpp"
#include "bot/engine/json_protocol.hpp"
#include "common/record/game_file.hpp"
#include "common/text/json.hpp"

namespace inarow::bot {
namespace {

struct AnalyseOptions {
  Ruleset rules;
  std::string path;
  AnalystOptions analyst;
  Millis time{2000};
  int lines = 3;
  bool json = false;
};

std::string lines_json(const std::vector<ValuedLine>& lines) {
  using Json = nlohmann::ordered_json;
  Json all = Json::array();
  for (const auto& [moves, outlook] : lines) {
    Json cells = Json::array();
    for (const Cell cell : moves) cells.push_back({cell.row, cell.col});
    all.push_back(
        {{"cell", cells.front()},
         {"value", to_string(outlook.value)},
         {"plies", outlook.proven() ? Json(outlook.plies) : Json()},
         {"estimate", outlook.proven() ? Json() : Json(std::round(1000 * outlook.score) / 1000)},
         {"line", cells},
         {"exact", outlook.exact}});
  }
  return json_line(Json{{"lines", all}});
}

int analyse(const AnalyseOptions& options) {
  Analyst analyst(options.analyst);
  bool all_open = true;
  bool first = true;
  // An answer for each game read, so that answers stay in step with questions.
  const auto answer = [&](const std::string& json, const std::string& text) {
    if (!options.json && !std::exchange(first, false)) cli::print_line("");
    cli::print_line(options.json ? json : text);
  };
  const auto on_game = [&](const ReadGame& read) {
    const auto game = still_open(stones_of(read.game));
    if (!game) {
      all_open = false;
      return answer(engine::json_error(game.error()), game.error());
    }
    search::Budget budget({.time = options.time});
    std::vector<ValuedLine> lines = survey_of(analyst, *game, options.lines, budget).lines;
    lines.resize(std::min<std::size_t>(lines.size(), options.lines));
    std::string text = fmt::format("{} to move:", mark_of(game->to_move()));
    for (const ValuedLine& line : lines) text += "\n  " + survey_line_text(line, game->rules());
    answer(lines_json(lines), text);
  };
  const auto on_error = [&](const ReadError& error) {
    answer(engine::json_error(error.message), "illegal");
  };
  const bool all_read = for_each_game(options.path, options.rules, on_game, on_error);
  return all_read && all_open ? cli::exit_done : cli::exit_failed;
}

}  // namespace

void add_analyse_command(cli::Command& program) {
  const auto options = std::make_shared<AnalyseOptions>();
  cli::Command command = program.subcommand(
      "analyse", "The best few moves of each position of a file, with their lines",
      "echo 'h8 i9' | inarow-bot analyse --game gomoku");
  add_position_options(command, options->rules, options->path, options->json);
  command.option("--lines", "N", "How many moves (default: 3)", options->lines,
                 cli::integer(1, Ruleset::max_cells));
  command.option("--time", "TIME", "The most for a position (default: 2s)", options->time,
                 parse_duration);
  add_resource_options(command, options->analyst.memory_bytes, options->analyst.threads);
  command.runs([options] { return analyse(*options); });
}

}  // namespace inarow::bot
