#include "bot/cli/search_options.hpp"

#include <string>

#include "bot/search/interface/player.hpp"

namespace inarow::bot {
void add_position_options(cli::Command& command, Ruleset& rules, std::string& path, bool& json) {
  command.option("--game", "GAME", "The rules, unless the file has its own (default: tictactoe)",
                 rules, Ruleset::parse);
  command.flag("--json", json, "Print one JSON object for each position");
  command.option("FILE", "PATH", "Move lists, records or saved games (default: standard input)",
                 path, cli::text);
}

void add_resource_options(cli::Command& command, std::size_t& memory_bytes, int& threads) {
  command.option("--memory", "SIZE",
                 "The most that the search's tables may take (default: " +
                     std::to_string(memory_bytes >> 20U) + "M)",
                 memory_bytes, parse_size);
  command.option("--threads", "N", "Threads for each search (default: 1)", threads,
                 cli::integer(1, search::most_threads));
}

}  // namespace inarow::bot
