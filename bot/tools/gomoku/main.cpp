#include <cstdio>
#include <iostream>
#include <limits>
#include <memory>
#include <stdexcept>

#include "bot/tools/gomoku/examples.hpp"
#include "bot/tools/gomoku/self_play.hpp"
#include "common/cli/command_line.hpp"

namespace inarow::search::gomoku::tuning {
namespace {

constexpr int gzips_first_byte = 0x1F;

struct Arguments {
  Ruleset rules = *Ruleset::parse("gomoku");
  int games = 400;
  std::uint64_t nodes = 5000;
  std::uint64_t seed = 1;
  int branches = 0;
};

Parsed<Ruleset> parse_rules(std::string_view text) {
  auto rules = Ruleset::parse(text);
  if (rules && rules->gravity())
    return tl::unexpected<std::string>("this engine does not play with gravity");
  return rules;
}

void add_game_options(cli::Command& command, Arguments& arguments) {
  constexpr int most = std::numeric_limits<int>::max() - 1;
  command.option("--game", "GAME", "The rules (gomoku)", arguments.rules, parse_rules);
  command.option("--games", "N", "How many games (400)", arguments.games, cli::integer(1, most));
  command.option("--nodes", "N", "Nodes a move (5000)", arguments.nodes, cli::integer(0, most));
  command.option("--seed", "S", "Seed of the openings (1)", arguments.seed, cli::integer(0, most));
}

void describe(cli::Command& program) {
  const auto arguments = std::make_shared<Arguments>();

  auto play = program.subcommand("play", "Print games of the engine against itself",
                                 "tune-gomoku play --games 1000 > games.txt");
  add_game_options(play, *arguments);
  play.runs([arguments] {
    std::mt19937_64 random(arguments->seed);
    for (int game = 0; game < arguments->games; ++game) {
      std::cout << play_lesson(arguments->rules, arguments->nodes, random) << std::flush;
    }
    return cli::exit_done;
  });

  auto examples =
      program.subcommand("examples", "Turn the games on standard input into the trainer's examples",
                         "tune-gomoku examples < games.txt > games.examples");
  examples.option("--branches", "N", "Unplayed positions for each played one (0)",
                  arguments->branches, cli::integer(0, 100));
  examples.runs([arguments] {
    ExampleWriter writer(std::cout, arguments->branches, arguments->seed);
    if (std::cin.peek() == EOF) throw std::runtime_error("there are no games on standard input");
    if (std::cin.peek() == gzips_first_byte) {
      throw std::runtime_error("the games are compressed: pass them through zcat");
    }
    for (std::string line; std::getline(std::cin, line);) writer.write(parse_lesson(line));
    return cli::exit_done;
  });
}

}  // namespace
}  // namespace inarow::search::gomoku::tuning

int main(int argc, char** argv) {
  return inarow::cli::run({"tune-gomoku", "Makes the data from which the large-board engine learns",
                           "tune-gomoku play --games 1000 > games.txt"},
                          argc, argv, inarow::search::gomoku::tuning::describe);
}
