#include "common/remote/options.hpp"

#include "common/identity/name.hpp"

namespace inarow {

Settings GameArguments::for_seek() const {
  return {rules.value_or(Ruleset()), clock.value_or(usual_seek_clock), !casual, grace};
}

Settings GameArguments::for_invitation() const {
  return {rules.value_or(Ruleset()), clock.value_or(TimeControl()), false, grace};
}

Parsed<std::string> parse_name(std::string_view text) {
  return Name::parse(text).map([](const Name& name) { return name.text; });
}

cli::Option add_game_option(cli::Command& command, std::optional<Ruleset>& rules) {
  return command.option("--game", "GAME", Ruleset::forms() + " [tictactoe]", rules, Ruleset::parse);
}

void add_game_options(cli::Command& command, GameArguments& game, const std::string& usual_clock) {
  add_game_option(command, game.rules);
  command.option("--clock", "CLOCK",
                 "5+3 (minutes + seconds a move), 2s/move, 3d/move or none [" + usual_clock + "]",
                 game.clock, TimeControl::parse);
  command.option("--grace", "TIME", "How long a player may be disconnected [1m]", game.grace,
                 parse_duration);
}

void add_seek_options(cli::Command& command, GameArguments& game) {
  add_game_options(command, game, usual_seek_clock.name());
  command.option("--opponent", "NAME", "Challenge this player only", game.opponent, parse_name);
  command.flag("--casual", game.casual, "Unrated, with takebacks");
}

void add_key_option(cli::Command& command, ClientOptions& client) {
  command.option("--key", "KEY", "For a new name: the server's registration key, if it has one",
                 client.registration_key, cli::text);
}

void add_patience_option(cli::Command& command, ClientOptions& client) {
  command.option("--retry-for", "TIME", "How long to keep reconnecting to a lost server [10m]",
                 client.patience, parse_duration);
}

}  // namespace inarow
