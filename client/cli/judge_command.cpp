#include <memory>
#include <string>

#include "client/cli/commands.hpp"
#include "common/record/game_file.hpp"

namespace inarow::client {
namespace {

struct JudgeOptions {
  Ruleset rules;
  std::string path;
};

int judge(const JudgeOptions& options) {
  const bool all_legal = for_each_game(
      options.path, options.rules,
      [](const ReadGame& read) { cli::print_line(to_string(read.game.verdict())); },
      [](const ReadError&) { cli::print_line("Illegal"); });
  return all_legal ? cli::exit_done : cli::exit_failed;
}

}  // namespace

void add_judge_command(cli::Command& program) {
  const auto options = std::make_shared<JudgeOptions>();
  cli::Command command =
      program.subcommand("judge", "Print A, B, Draw, Pending or Illegal for each game of a file",
                         "echo '[[0,0],[2,0],[1,1],[2,1],[2,2]]' | inarow judge");
  command.option("--game", "GAME", "The rules, unless the file has its own (default: tictactoe)",
                 options->rules, Ruleset::parse);
  command.option("FILE", "PATH", "Move lists, records or saved games (default: standard input)",
                 options->path, cli::text);
  command.runs([options] { return judge(*options); });
}

}  // namespace inarow::client
