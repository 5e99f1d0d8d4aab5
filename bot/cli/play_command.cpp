#include <limits>

#include "bot/cli/commands.hpp"
#include "bot/cli/run.hpp"
#include "bot/cli/search_options.hpp"
#include "bot/play/sandbox_options.hpp"
#include "bot/play/submissions.hpp"
#include "common/identity/secret.hpp"
#include "common/remote/options.hpp"
#include "common/text/unicode.hpp"

namespace inarow::bot {
namespace {

struct Arguments {
  BotOptions bot{.client = {.bot = true}, .player = {.seed = secure_random()}};
  GameArguments game;
  /// It has no games without `--accept`.
  ChallengeRange takes{.fastest = TimeControl{std::chrono::minutes{1}},
                       .slowest = TimeControl{std::chrono::minutes{30}, std::chrono::seconds{30}}};
  bool has_terms_to_accept = false;
  SandboxArguments sandbox;
  bool finish_games = false;
  bool json = false;
};

/// One of our levels or a program; nobody else can be put on a server from here.
Parsed<void> read_engine(std::string_view text, BotOptions& bot) {
  const auto entrant = parse_entrant(text);
  if (!entrant) return failure(entrant.error());
  if (entrant->kind == Entrant::Kind::remote) {
    return failure("a remote entrant connects by itself: give json:COMMAND or gomocup:COMMAND");
  }
  bot.player.level = entrant->level;
  if (entrant->kind != Entrant::Kind::level) bot.engine = *entrant;
  return {};
}

/// `FASTEST..SLOWEST`, of which either may be left out, or one clock for both.
Parsed<void> read_clocks(std::string_view text, ChallengeRange& takes) {
  const std::size_t dots = text.find("..");
  const auto read = [dots](std::string_view end, std::optional<TimeControl>& bound) {
    bound.reset();
    if (end.empty() && dots != std::string_view::npos) return Parsed<void>();
    return cli::into(bound, TimeControl::parse)(end);
  };
  return read(text.substr(0, dots), takes.fastest).and_then([&] {
    return read(dots == std::string_view::npos ? text : text.substr(dots + 2), takes.slowest);
  });
}

void add_accept_options(cli::Command& command, Arguments& arguments) {
  ChallengeRange& takes = arguments.takes;
  command
      .option("--accept", "GAME", "Take challenges at this game; give it once for each game",
              [&takes](std::string_view text) {
                return Ruleset::parse(text).map(
                    [&](const Ruleset& rules) { takes.games.push_back(rules); });
              })
      .repeatable();
  command.option("--accept-clocks", "RANGE", "At these clocks, as FASTEST..SLOWEST [1+0..30+30]",
                 [&arguments](std::string_view text) {
                   arguments.has_terms_to_accept = true;
                   return read_clocks(text, arguments.takes);
                 });
  command.option("--accept-stakes", "STAKES", "For these stakes: rated, casual or both [both]",
                 [&arguments](std::string_view text) -> Parsed<void> {
                   if (text != "rated" && text != "casual" && text != "both")
                     return failure(in_quotes(text) + " is not rated, casual or both");
                   arguments.has_terms_to_accept = true;
                   arguments.takes.rated = text != "casual";
                   arguments.takes.casual = text != "rated";
                   return {};
                 });
}

BotOptions options_of(const Arguments& arguments) {
  BotOptions options = arguments.bot;
  options.connect_at_once = false;
  options.stay_for_rematches = false;
  options.rules = arguments.game.rules;
  options.most_forfeits = 5;
  options.pauses = !arguments.sandbox.from.empty();
  options.sandbox = arguments.sandbox.make();
  if (options.version.empty()) {
    options.version = options.engine
                          ? version_of(*options.engine)
                          : "level " + std::string(search::to_string(options.player.level));
  }
  const GameArguments& game = arguments.game;
  if (!arguments.takes.games.empty()) {
    options.client.takes = arguments.takes;
    // So that one name cannot take all its places.
    options.games_a_challenger = (options.parallel + 1) / 2;
  }
  const bool seeks = !options.client.takes || game.rules || game.clock || game.casual;
  if (options.client.address.code.empty() && seeks) {
    options.seek = arguments.game.for_seek();
    options.opponent = arguments.game.opponent;
  }
  return options;
}

Parsed<void> check_usage(const Arguments& arguments) {
  const BotOptions& bot = arguments.bot;
  if (!arguments.takes.games.empty()) {
    if (!bot.client.address.code.empty() || !arguments.game.opponent.empty())
      return failure("--accept does not go with a code or --opponent");
    if (const auto range = ChallengeRange::read(arguments.takes.write()); !range)
      return failure(range.error().reason);
  } else if (arguments.has_terms_to_accept) {
    return failure("--accept-clocks and --accept-stakes need --accept GAME");
  }
  if (arguments.sandbox.from.empty()) {
    if (!bot.client.name) return failure("--name is required");
    if (arguments.sandbox.wanted.value_or(false) && !bot.engine)
      return failure("--sandbox needs --engine or --from");
  } else if (bot.client.address.code.empty()) {
    return failure("--from needs a tournament's or a ladder's code, as in ADDRESS/CODE");
  } else if (bot.client.name || bot.engine || !bot.version.empty() || arguments.json) {
    return failure("--from does not go with --name, --engine, --bot-version or --json");
  }
  // The programs of a folder are not known yet.
  const Entrant ours{
      .kind = arguments.sandbox.from.empty() ? Entrant::Kind::level : Entrant::Kind::json,
      .level = bot.player.level};
  if (auto takes = bot.setup.check_for(bot.engine.value_or(ours)); !takes) return takes;
  return arguments.sandbox.check();
}

int play_on_server(const Arguments& arguments) {
  if (const auto usable = check_usage(arguments); !usable) {
    cli::print_error("inarow-bot: " + usable.error());
    return cli::exit_usage;
  }
  const std::string& folder = arguments.sandbox.from;
  const BotOptions options = options_of(arguments);
  const bool played_on = folder.empty() ? play_one(options, arguments.finish_games, arguments.json)
                                        : play_folder(folder, options, arguments.finish_games);
  return played_on ? cli::exit_done : cli::exit_failed;
}

}  // namespace

void add_play_command(cli::Command& program) {
  const auto arguments = std::make_shared<Arguments>();
  BotOptions& bot = arguments->bot;
  cli::Command command =
      program.subcommand("play", "Play on a server: by seeking, by invitation or in a tournament",
                         "inarow-bot play localhost --name deep-toe --game connect4 --games 10");
  command.option("ADDRESS", "", "host[:port][/CODE]", bot.client.address, find_server).required();
  command.option("--name", "NAME", "The bot's name", bot.client.name, parse_name);
  add_key_option(command, bot.client);
  add_seek_options(command, arguments->game);
  add_accept_options(command, *arguments);
  const cli::Option level =
      command.option("--level", "LEVEL", std::string(search::level_forms) + " [max]",
                     bot.player.level, search::parse_level);
  command
      .option("--engine", "ENTRANT", "A program to play instead: json:COMMAND or gomocup:COMMAND",
              [&bot](std::string_view text) { return read_engine(text, bot); })
      .excludes(level);
  arguments->sandbox.add_to(command, "--entry-memory");
  command.option("--bot-version", "TEXT",
                 "In a ladder, another one starts a new rating [its file's digest]", bot.version,
                 [](std::string_view text) { return cli::text(printable(text)); });
  command.flag("--finish-games", arguments->finish_games,
               "At a first SIGINT or SIGTERM, finish the games in play");
  command.option("--start-time", "TIME", "How long that program may take to start [10s]",
                 bot.start_time, parse_duration);
  command.option("--games", "N", "Stop after N games", bot.games, cli::integer(0, 1'000'000'000));
  command.option("--parallel", "N", "Games to play at once [1]", bot.parallel,
                 cli::integer(1, 4096));
  command.option("--move-time", "TIME", "The most to think about a move", bot.move_time,
                 parse_duration);
  command
      .option("--set", "KEY=VALUE",
              "Its own clock, nodes, depth, threads, retries or option.ANYTHING",
              [&bot](std::string_view text) { return bot.setup.set(text); })
      .repeatable();
  command.option("--seed", "S", "Makes its choices repeatable", bot.player.seed,
                 cli::integer<std::int64_t>(0, std::numeric_limits<std::int64_t>::max()));
  add_resource_options(command, bot.player.memory_bytes, bot.player.threads);
  add_patience_option(command, bot.client);
  command.flag("--json", arguments->json, "Print each event as a line of JSON");
  command.runs([arguments] { return play_on_server(*arguments); });
}

}  // namespace inarow::bot
