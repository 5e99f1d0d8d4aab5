#pragma once

#include <optional>
#include <string>

#include "common/cli/command_line.hpp"
#include "common/remote/client.hpp"
#include "common/remote/find_server.hpp"

namespace inarow {

/// The command-line options that the client and the bot have in common.
struct GameArguments {
  std::optional<Ruleset> rules;
  std::optional<TimeControl> clock;
  Millis grace{};
  bool casual = false;
  std::string opponent;

  /// For a seek: rated and 5+3 unless told otherwise.
  Settings for_seek() const;
  /// For a private game: casual, and without a clock unless told otherwise.
  Settings for_invitation() const;
};

inline constexpr TimeControl usual_seek_clock{std::chrono::minutes{5}, std::chrono::seconds{3}};

/// The name as it is shown, if it is a valid one.
Parsed<std::string> parse_name(std::string_view text);

cli::Option add_game_option(cli::Command& command, std::optional<Ruleset>& rules);
/// `--game`, `--clock` and `--grace`.
void add_game_options(cli::Command& command, GameArguments& game, const std::string& usual_clock);
/// Those, `--opponent` and `--casual`.
void add_seek_options(cli::Command& command, GameArguments& game);
void add_key_option(cli::Command& command, ClientOptions& client);
void add_patience_option(cli::Command& command, ClientOptions& client);

}  // namespace inarow
