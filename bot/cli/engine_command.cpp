#include <iostream>
#include <limits>
#include <memory>
#include <random>

#include "bot/cli/commands.hpp"
#include "bot/cli/search_options.hpp"
#include "bot/engine/gomocup/serve.hpp"
#include "bot/engine/json_protocol.hpp"

namespace inarow::bot {
namespace {

enum class Protocol : std::uint8_t { json, gomocup };

Parsed<Protocol> parse_protocol(std::string_view text) {
  const std::string name = ascii_lower(text);
  if (name == "json") return Protocol::json;
  if (name == "gomocup") return Protocol::gomocup;
  return tl::unexpected<std::string>("the protocols are json and gomocup");
}

struct EngineOptions {
  Protocol protocol = Protocol::json;
  search::PlayerOptions player{.seed = std::random_device{}()};
  search::Limits caps;
};

int serve(const EngineOptions& options) {
  if (options.protocol == Protocol::gomocup) {
    return engine::serve_gomocup(std::cin, std::cout, options.player, options.caps);
  }
  const auto player = search::make_player(options.player);
  const bool all_good = engine::serve_json(std::cin, std::cout, *player, options.caps);
  return all_good && std::cout ? cli::exit_done : cli::exit_failed;
}

}  // namespace

void add_engine_command(cli::Command& program) {
  constexpr std::uint64_t largest = std::numeric_limits<std::int64_t>::max();
  const auto options = std::make_shared<EngineOptions>();
  cli::Command command = program.subcommand(
      "engine", "Play over standard input and output",
      R"(echo '{"width":3,"height":3,"k":3,"moves":[[1,1]],"time_ms":100}' | inarow-bot engine)");
  command.option("--protocol", "NAME", "json or gomocup (default: json)", options->protocol,
                 parse_protocol);
  command.option("--level", "LEVEL", std::string(search::level_forms) + " (default: max)",
                 options->player.level, search::parse_level);
  command.option("--seed", "S", "With --nodes and one thread, the same seed plays the same moves",
                 options->player.seed, cli::integer<std::uint64_t>(0, largest));
  command.option("--nodes", "N", "Search at most this many positions a move", options->caps.nodes,
                 cli::integer<std::uint64_t>(1, largest));
  command.option("--move-time", "TIME", "Think at most this long, however much time is offered",
                 options->caps.time, parse_duration);
  add_resource_options(command, options->player.memory_bytes, options->player.threads);
  command.runs([options] { return serve(*options); });
}

}  // namespace inarow::bot
