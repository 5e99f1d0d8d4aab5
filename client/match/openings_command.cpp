#include <fmt/format.h>

#include <limits>

#include "bot/analysis/balance.hpp"
#include "client/match/commands.hpp"
#include "common/record/openings.hpp"
#include "common/remote/options.hpp"

namespace inarow::client {
namespace {

struct OpeningsOptions {
  std::optional<Ruleset> rules;
  int plies = 0;
  int count = 0;
  std::int64_t seed = 0;
};

int print_openings(const OpeningsOptions& options) {
  const Ruleset rules = options.rules.value_or(Ruleset());
  Balance balance;
  // Each is printed as it is found, so that an interrupted run leaves a book.
  const auto print_if_even = [&](const Game& game) {
    const bool even = balance.is_even(game);
    if (even) cli::print_line(opening_line(game.moves(), rules));
    return even;
  };
  const auto found =
      std::ssize(random_openings(rules, options.plies, options.count, options.seed, print_if_even));
  cli::print_error(fmt::format("{} proved drawn, and {} judged even.", balance.proved_draws(),
                               found - balance.proved_draws()));
  if (found < options.count)
    cli::print_error(
        fmt::format("No more were found. Try another --plies than {}.", options.plies));
  return found > 0 ? cli::exit_done : cli::exit_failed;
}

}  // namespace

void add_openings_command(cli::Command& program) {
  const auto options = std::make_shared<OpeningsOptions>();
  cli::Command command =
      program.subcommand("openings", "Print balanced openings, one a line",
                         "inarow openings --game gomoku --plies 4 --count 500 > book.txt");
  add_game_option(command, options->rules);
  command
      .option("--plies", "N", "Moves in each", options->plies, cli::integer(1, Ruleset::max_cells))
      .required();
  command.option("--count", "N", "How many", options->count, cli::integer(1, 1'000'000)).required();
  command.option("--seed", "S", "The same seed gives the same openings [0]", options->seed,
                 cli::integer<std::int64_t>(0, std::numeric_limits<std::int64_t>::max()));
  command.runs([options] { return print_openings(*options); });
}

}  // namespace inarow::client
