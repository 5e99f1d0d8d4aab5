#include <fmt/format.h>

#include "bot/play/program_search.hpp"
#include "bot/play/submissions.hpp"
#include "bot/play/unpacking.hpp"
#include "client/match/commands.hpp"
#include "client/match/match_files.hpp"
#include "client/match/match_runner.hpp"
#include "common/text/unicode.hpp"

namespace inarow::client {
namespace {

/// Whether it played its games without a forfeit.
bool check_entry(const std::string& path, MatchSpec& spec) {
  if (!spec.arguments.game.rules)
    throw std::runtime_error("say which game the course plays, as in --game connect4");
  std::error_code error;
  const std::filesystem::path found = std::filesystem::canonical(path, error);
  if (error) {
    throw std::runtime_error(
        fmt::format("cannot read {}: {}", printable(path), ascii_lower(error.message())));
  }
  const bot::Entrant entry = bot::read_submission(found);
  if (!entry.obstacle.empty())
    throw std::runtime_error(fmt::format("cannot start {}: {}", printable(path), entry.obstacle));
  cli::print_line(fmt::format("Found in {}: {}", printable(path), bot::command_text(entry)));

  spec.entrants = {entry, bot::parse_entrant("random").value()};
  spec.sandbox_arguments.wanted = spec.sandbox_arguments.wanted.value_or(true);
  spec.arguments.games = spec.arguments.games.value_or(2);
  // One process then plays them all, as it may when it is graded.
  spec.arguments.concurrency = 1;
  spec.out = bot::scratch_folder() / "check";
  spec.silent = true;
  if (const auto usable = complete(spec); !usable) throw std::runtime_error(usable.error());
  if (run_match(spec) != cli::exit_done) throw std::runtime_error("interrupted");
  const std::string forfeits = MatchFiles(spec.out).first_forfeits_of(spec.entrants.front().name);
  cli::print_line(forfeits.empty() ? fmt::format("It played {} against random without a forfeit.",
                                                 spec.rules().name())
                                   : forfeits + "It did not pass.");
  return forfeits.empty();
}

}  // namespace

void add_check_command(cli::Command& program) {
  const auto spec = std::make_shared<MatchSpec>();
  const auto path = std::make_shared<std::string>();
  cli::Command command = program.subcommand("check", "Try a hand-in as a course will run it",
                                            "inarow check bot.zip --game connect4");
  command.option("PATH", "", "A program, a folder or an archive", *path, cli::text).required();
  add_game_options(command, spec->arguments.game, match_defaults().clock.name());
  command.option("--games", "N", "Games to play against random [2]", spec->arguments.games,
                 cli::integer(1, 1000));
  command.option("--start-time", "TIME", "How long it may take to start [10s]", spec->start_time,
                 parse_duration);
  spec->sandbox_arguments.add_limits_to(command, "--memory");
  command.runs([=] { return check_entry(*path, *spec) ? cli::exit_done : cli::exit_failed; });
}

}  // namespace inarow::client
