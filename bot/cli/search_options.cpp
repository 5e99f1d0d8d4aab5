#include "bot/cli/search_options.hpp"

#include <string>

#include "bot/search/interface/player.hpp"

namespace inarow::bot {
namespace {

/// `64`, `64M`, `64MB` and `64MiB` are all mebibytes; likewise `2G`.
Parsed<std::size_t> parse_memory(std::string_view text) {
  constexpr std::size_t most_mebibytes = std::size_t{1} << 20U;
  const std::size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
  const std::string unit = ascii_lower(text.substr(digits));
  const bool mega = unit.empty() || unit == "m" || unit == "mb" || unit == "mib";
  const bool giga = unit == "g" || unit == "gb" || unit == "gib";
  const std::size_t mebibytes =
      static_cast<std::size_t>(to_int(text.substr(0, digits)).value_or(0)) * (giga ? 1024 : 1);
  if (!(mega || giga) || mebibytes == 0 || mebibytes > most_mebibytes) {
    return tl::unexpected<std::string>("expected a size from 1M to 1024G, such as 256M");
  }
  return mebibytes << 20U;
}

}  // namespace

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
                 memory_bytes, parse_memory);
  command.option("--threads", "N", "Threads for each search (default: 1)", threads,
                 cli::integer(1, search::most_threads));
}

}  // namespace inarow::bot
