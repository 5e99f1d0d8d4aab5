#include <fmt/format.h>

#include <csignal>
#include <limits>

#include "bot/cli/commands.hpp"
#include "bot/cli/search_options.hpp"
#include "bot/play/network_bot.hpp"
#include "common/identity/secret.hpp"
#include "common/remote/json_events.hpp"
#include "common/remote/options.hpp"

namespace inarow::bot {
namespace {

struct Arguments {
  BotOptions bot{.client = {.bot = true}, .player = {.seed = secure_random()}};
  GameArguments game;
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

BotOptions options_of(const Arguments& arguments) {
  BotOptions options = arguments.bot;
  options.connect_at_once = false;
  options.stay_for_rematches = false;
  options.rules = arguments.game.rules;
  if (options.client.address.code.empty()) {
    options.seek = arguments.game.for_seek();
    options.opponent = arguments.game.opponent;
  }
  return options;
}

/// A line for each game, with the running score.
class Scoreline final : public GameObserver {
 public:
  void on_ended(const GameView& view) override {
    const Side you = view.you.value_or(Side::a);
    const Result result = view.ending->result;
    wins_ += result == win_for(you) ? 1 : 0;
    draws_ += result == Result::draw ? 1 : 0;
    losses_ += result == win_for(other(you)) ? 1 : 0;
    const char* const outcome = result == Result::voided    ? "void"
                                : result == Result::unknown ? "unknown"
                                : result == Result::draw    ? "draw"
                                : result == win_for(you)    ? "win"
                                                            : "loss";
    cli::print_line(fmt::format("{}: {} as {} against {} ({}, {} moves); +{} ={} -{}", view.id,
                                outcome, mark_of(you), view.name(other(you)),
                                to_string(view.ending->reason), view.game.plies(), wins_, draws_,
                                losses_));
  }

 private:
  int wins_ = 0;
  int draws_ = 0;
  int losses_ = 0;
};

class Run final : public NetworkBot::Owner {
 public:
  explicit Run(const Arguments& arguments)
      : address_(arguments.bot.client.address),
        reporter_(arguments.json ? static_cast<GameObserver&>(events_) : scoreline_),
        bot_(loop_, options_of(arguments), *this) {}

  int play() {
    loop_.on_signals({SIGINT, SIGTERM}, [this](int) { loop_.stop(); });
    loop_.run();
    if (failure_) throw std::runtime_error(failure_->reason);
    return cli::exit_done;
  }

 private:
  void on_notice(const std::string& text) override { cli::print_error("inarow-bot: " + text); }
  void on_forfeit(const Forfeit& forfeit) override { on_notice(describe(forfeit)); }

  void on_ready() override {
    bot_.connect(address_);
    bot_.session().add_observer(reporter_);
  }

  void on_done(const std::optional<Refusal>& failure) override {
    failure_ = failure;
    loop_.stop();
  }

  EventLoop loop_;
  Address address_;
  JsonEvents events_;
  Scoreline scoreline_;
  GameObserver& reporter_;
  NetworkBot bot_;
  std::optional<Refusal> failure_;
};

}  // namespace

void add_play_command(cli::Command& program) {
  const auto arguments = std::make_shared<Arguments>();
  BotOptions& bot = arguments->bot;
  cli::Command command =
      program.subcommand("play", "Play on a server: by seeking, by invitation or in a tournament",
                         "inarow-bot play localhost --name deep-toe --game connect4 --games 10");
  command.option("ADDRESS", "", "host[:port][/CODE]", bot.client.address, find_server).required();
  command.option("--name", "NAME", "The bot's name", bot.client.name, parse_name).required();
  add_key_option(command, bot.client);
  add_seek_options(command, arguments->game);
  const cli::Option level =
      command.option("--level", "LEVEL", std::string(search::level_forms) + " [max]",
                     bot.player.level, search::parse_level);
  command
      .option("--engine", "ENTRANT", "A program to play instead: json:COMMAND or gomocup:COMMAND",
              [&bot](std::string_view text) { return read_engine(text, bot); })
      .excludes(level);
  command.option("--start-time", "TIME", "How long that program may take to start [10s]",
                 bot.start_time, parse_duration);
  command.option("--games", "N", "Stop after N games", bot.games, cli::integer(0, 1'000'000'000));
  command.option("--parallel", "N", "Games to play at once [1]", bot.parallel,
                 cli::integer(1, 4096));
  command.option("--move-time", "TIME", "The most to think about a move", bot.move_time,
                 parse_duration);
  command.option("--seed", "S", "Makes its choices repeatable", bot.player.seed,
                 cli::integer<std::int64_t>(0, std::numeric_limits<std::int64_t>::max()));
  add_resource_options(command, bot.player.memory_bytes, bot.player.threads);
  add_patience_option(command, bot.client);
  command.flag("--json", arguments->json, "Print each event as a line of JSON");
  command.runs([arguments] { return Run(*arguments).play(); });
}

}  // namespace inarow::bot
