#include "client/match/commands.hpp"
#include "client/match/match_runner.hpp"

namespace inarow::client {

void add_match_command(cli::Command& program) {
  const auto spec = std::make_shared<MatchSpec>();
  cli::Command command =
      program.subcommand("match", "Run a match or a tournament between bots",
                         "inarow match 'mine=json:python3 bot.py' classic --game connect4");
  command
      .option("ENTRANT", "",
              "[NAME=]LEVEL, [NAME=]json:COMMAND, [NAME=]gomocup:COMMAND or remote:NAME",
              [&entrants = spec->entrants](std::string_view text) {
                return bot::parse_entrant(text).map(
                    [&entrants](bot::Entrant entrant) { entrants.push_back(std::move(entrant)); });
              })
      .repeatable();
  spec->sandbox_arguments.add_to(command, "--memory");
  command.flag("--keep-going", spec->keep_going, "A program that cannot start forfeits its games");
  command.flag("--ponder", spec->ponder, "Do not pause programs during their opponents' turns");
  add_tournament_options(command, spec->arguments, match_defaults());
  command.option("--out", "DIR", "For the games; the same command again resumes them", spec->out,
                 cli::text);
  command.flag("--extend", spec->extend, "Add entrants or games to the event in --out");
  command.flag("--allow-changes", spec->allow_changes, "Go on although a program has changed");
  command.option("--listen", "ADDRESS", "For remote entrants and spectators [this machine only]",
                 spec->listen, Address::parse);
  command.option("--start-time", "TIME", "How long a program may take to start [10s]",
                 spec->start_time, parse_duration);
  command.option("--margin", "TIME", "By how much a move may overrun its clock [40ms]",
                 spec->limits.move_margin, parse_duration);
  command.flag("--json", spec->json, "Print each event as a line of JSON");
  command.runs([spec] {
    if (const auto usable = complete(*spec); !usable) {
      cli::print_error("inarow: " + usable.error());
      return cli::exit_usage;
    }
    if (run_match(*spec)) return cli::exit_done;
    cli::print_error("inarow: interrupted. Run the same command again to resume");
    return cli::exit_failed;
  });
}

}  // namespace inarow::client
