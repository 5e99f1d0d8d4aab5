#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bot/play/bot_options.hpp"
#include "common/cli/command_line.hpp"

namespace inarow::client {

struct MatchSpec;

/// The options of a match that say how its entrants are run.
struct SetupArguments {
  /// Each is `NAME.KEY=VALUE`.
  std::vector<std::string> assignments;
  std::optional<int> retries;
  double time_scale = 1;
  bool transcripts = false;

  void add_to(cli::Command& command);
};

/// Moves each `--set` to its entrant, or says why it cannot. The entrants must have their names.
Parsed<void> assign_setups(MatchSpec& spec);

/// Where the runner keeps the clocks, this is so wide that the server never calls time.
Millis margin_for_server(const MatchSpec& spec);

/// Gives `options` that entrant's setup, and the time limits that hold on this machine.
void set_up(bot::BotOptions& options, const bot::Entrant& entrant, const MatchSpec& spec);

/// "Each player has 10 seconds for the game, plus 0.1 seconds a move."
std::string clocks_in_words(const MatchSpec& spec);

}  // namespace inarow::client
