#include <fmt/format.h>

#include <memory>

#include "bot/cli/commands.hpp"
#include "bot/load/load.hpp"

namespace inarow::bot {
namespace {

struct LoadArguments {
  load::LoadOptions options;
  bool json = false;

  int run() const {
    const load::LoadResult result = load::generate_load(options);
    const double seconds = std::chrono::duration<double>(result.elapsed).count();
    const double rate = seconds > 0 ? static_cast<double>(result.timed_moves) / seconds : 0;
    const auto at = [&result](double share) { return result.latency.percentile_ms(share); };
    if (json) {
      cli::print_line(
          fmt::format(R"({{"moves":{},"games":{},"p50_ms":{:.3f},"p99_ms":{:.3f},"max_ms":{:.3f},)"
                      R"("seconds":{:.3f},"moves_per_second":{:.0f}}})",
                      result.moves, result.games, at(0.5), at(0.99), at(1), seconds, rate));
    } else {
      cli::print_line(
          fmt::format("{:.0f} moves a second for {:.1f} s; {} moves and {} games in all", rate,
                      seconds, result.moves, result.games));
      if (result.timed_moves == 0) return cli::exit_done;
      cli::print_line(fmt::format("Latency: median {:.2f} ms, p99 {:.2f} ms, longest {:.2f} ms",
                                  at(0.5), at(0.99), at(1)));
    }
    return cli::exit_done;
  }
};

}  // namespace

void add_load_command(cli::Command& program) {
  const auto arguments = std::make_shared<LoadArguments>();
  load::LoadOptions& options = arguments->options;
  cli::Command command = program.subcommand(
      "load", "Measure a scratch server with random, rated games, which stay in its records",
      "inarow-bot load 127.0.0.1:7878 --pairs 100 --seconds 10");
  command.option("ADDRESS", "", "[tls://]host[:port]", options.target.address, Address::parse_list)
      .required();
  command.option("--pairs", "N", "Games at once", options.pairs, cli::integer(1, 500'000))
      .required();
  command.option("--seconds", "S", "For how long", options.duration, parse_duration).required();
  command.option("--game", "GAME", "The ruleset [tictactoe]", options.rules, Ruleset::parse);
  command.option("--rate", "N", "Offer N moves a second in all [as many as it takes]", options.rate,
                 cli::integer(1, 100'000'000));
  command.flag("--idle", options.idle, "Stop after two moves, and hold the seats");
  command.option("--spectators", "N", "Guests who watch the first pair's games [0]",
                 options.spectators, cli::integer(0, 1'000'000));
  command.option("--stay", "N", "Each pair leaves and comes back after N games", options.stay,
                 cli::integer(1, 1'000'000'000));
  command.flag("--websocket", options.target.websocket,
               "ADDRESS is that of --http: come as browsers do");
  command.flag("--json", arguments->json, "Print the result as JSON");
  command.runs([arguments] { return arguments->run(); });
}

}  // namespace inarow::bot
