#include "client/match/commands.hpp"
#include "client/match/match_runner.hpp"
#include "client/match/work_plan.hpp"
#include "common/text/unicode.hpp"

namespace inarow::client {
namespace {

struct MatchCall {
  MatchSpec spec;
  std::optional<int> games_a_part;
  /// For a part of a tuning run: what its parameters start from.
  std::optional<std::vector<double>> at;
};

Parsed<v1::TournamentSettings::Part> parse_part(std::string_view text) {
  const std::size_t slash = text.find('/');
  const auto number = to_int(text.substr(0, slash));
  const auto count = to_int(text.substr(slash + 1));
  if (slash == text.npos || number < 1 || number > count)
    return failure(in_quotes(text) + " is not I/N with I from 1 to N, such as 3/10");
  v1::TournamentSettings::Part part;
  part.set_number(*number);
  part.set_count(*count);
  return part;
}

/// What a match and a tuning run have in common.
void add_runner_options(cli::Command& command, MatchCall& call, const std::string& entrants_help) {
  MatchSpec& spec = call.spec;
  command
      .option("ENTRANT", "", entrants_help,
              [&entrants = spec.entrants](std::string_view text) {
                return bot::parse_entrant(text).map(
                    [&entrants](bot::Entrant entrant) { entrants.push_back(std::move(entrant)); });
              })
      .repeatable();
  add_play_options(command, spec.arguments, match_defaults());
  command.flag("--ponder", spec.ponder, "Do not pause programs during their opponents' turns");
  command.option("--out", "DIR", "For the games; the same command again resumes them", spec.out,
                 cli::text);
  command.flag("--allow-changes", spec.allow_changes, "Go on although a program has changed");
  spec.setups.add_to(command);
  command.option("--start-time", "TIME", "How long a program may take to start [10s]",
                 spec.start_time, parse_duration);
  command.option("--margin", "TIME", "By how much a move may overrun its clock [40ms]",
                 spec.limits.move_margin, parse_duration);
  const cli::Option shard = command.option(
      "--shard", "I/N", "Play only part I of N, for inarow merge", spec.part, parse_part);
  command
      .option("--plan", "GAMES",
              "Play nothing, and print as JSON what is left, in parts of at most so many games",
              call.games_a_part, cli::integer(2, 1'000'000))
      .excludes(shard);
  spec.report.add_to(command);
}

/// Makes it a match between two copies of its entrant.
Parsed<void> prepare_tuning(MatchCall& call) {
  MatchSpec& spec = call.spec;
  if (spec.entrants.size() != 1 || spec.has_remote_entrant())
    return failure("inarow tune takes one entrant: a level or a program");
  if (*spec.arguments.games % 2 == 1) return failure("--games must be even, since it plays pairs");
  if (spec.part.has_value() != call.at.has_value() ||
      (call.at && call.at->size() != spec.parameters.size())) {
    return failure("--shard and --at go together, with one value for each --param");
  }
  // Both copies get what is set under its own name.
  if (auto set = name_entrants(spec.entrants).and_then([&] { return assign_setups(spec); }); !set)
    return set;
  for (std::size_t index = 0; index < spec.parameters.size(); ++index) {
    Parameter& parameter = spec.parameters[index];
    if (auto fits = parameter.check_for(spec.entrants.front()); !fits) return fits;
    if (std::ranges::count(spec.parameters, parameter.name, &Parameter::name) > 1)
      return failure("there are two of --param " + parameter.name);
    if (call.at) parameter.start = std::clamp((*call.at)[index], parameter.least, parameter.most);
  }
  spec.entrants.front().was_named = true;
  spec.entrants.push_back(spec.entrants.front());
  spec.entrants[0].name = "plus";
  spec.entrants[1].name = "minus";
  return {};
}

int run_call(MatchCall& call, const Parsed<void>& prepared) {
  if (const auto usable = prepared.and_then([&] { return complete(call.spec); }); !usable) {
    cli::print_error("inarow: " + usable.error());
    return cli::exit_usage;
  }
  if (!call.games_a_part) return run_match(call.spec);
  cli::print_line(plan_work(call.spec, *call.games_a_part));
  return cli::exit_done;
}

}  // namespace

void add_match_command(cli::Command& program) {
  const auto call = std::make_shared<MatchCall>();
  MatchSpec& spec = call->spec;
  cli::Command command =
      program.subcommand("match", "Run a match or a tournament between bots",
                         "inarow match 'mine=json:python3 bot.py' classic --game connect4");
  add_format_options(command, spec.arguments, match_defaults());
  add_runner_options(command, *call,
                     "[NAME=]LEVEL, [NAME=]json:COMMAND, [NAME=]gomocup:COMMAND or remote:NAME");
  spec.sandbox_arguments.add_to(command, "--memory");
  command.flag("--keep-going", spec.keep_going, "A program that cannot start forfeits its games");
  command.flag("--extend", spec.extend, "Add entrants or games to the event in --out");
  command.option("--listen", "ADDRESS", "For remote entrants and spectators [this machine only]",
                 spec.listen, Address::parse);
  command.runs([call] { return run_call(*call, {}); });
}

void add_tune_command(cli::Command& program) {
  const auto call = std::make_shared<MatchCall>();
  cli::Command command = program.subcommand(
      "tune", "Find the best values of a bot's options, by SPSA",
      "inarow tune 'json:python3 bot.py' --param c=1.4,0.2,3.0 --games 4000 --game connect4");
  command
      .option("--param", "NAME=START,MIN,MAX",
              "An option to tune; it is a whole number unless one of these has a point",
              [&parameters = call->spec.parameters](std::string_view text) {
                return Parameter::parse(text).map(
                    [&parameters](Parameter read) { parameters.push_back(std::move(read)); });
              })
      .required()
      .repeatable();
  command.option("--games", "N", "In all", call->spec.arguments.games, cli::integer(2, 1'000'000))
      .required();
  add_runner_options(command, *call, "[NAME=]LEVEL, [NAME=]json:COMMAND or [NAME=]gomocup:COMMAND");
  command.option("--at", "V1,V2,...", "With --shard: where the earlier parts have got to",
                 [&at = call->at](std::string_view text) -> Parsed<void> {
                   at = numbers_in(text);
                   if (at) return {};
                   return failure(in_quotes(text) + " is not numbers with commas between them");
                 });
  command.runs([call] { return run_call(*call, prepare_tuning(*call)); });
}

}  // namespace inarow::client
