#include <limits>
#include <sstream>

#include "client/cli/commands.hpp"
#include "client/cli/own_name.hpp"
#include "client/hosting/venue.hpp"
#include "client/line/line_mode.hpp"
#include "client/line/menu.hpp"
#include "client/screen/full_screen.hpp"
#include "client/screen/terminal.hpp"
#include "client/screen/visit_screen.hpp"
#include "common/record/openings.hpp"
#include "common/remote/options.hpp"
#include "common/text/unicode.hpp"

namespace inarow::client {
namespace {

struct Arguments {
  GameArguments game;
  ClientOptions remote;
  std::optional<std::string> name;
  std::optional<std::string> moves;
  bool second = false;
  bool plain = false;
  bool json = false;
  bool bell = false;

  Side side() const { return second ? Side::b : Side::a; }

  /// Nothing, once it has said why, if the moves to start from will not do.
  std::optional<Settings> invitation() const {
    Settings settings = game.for_invitation();
    if (!moves) return settings;
    std::istringstream text(*moves);
    const auto read = read_openings(text, settings.rules);
    if (!read || read->openings.size() > 1) {
      cli::print_error("inarow: --moves: " +
                       (read ? "give the moves of one game, on one line" : read.error().message));
      return std::nullopt;
    }
    settings.start = read->openings.front();
    return settings;
  }

  /// A visit to the server in `remote`, under the user's name.
  Plan remote_plan() const {
    OwnName{remote.address, name}.follow_rename();
    Plan plan = plan_to_join(remote.address, name);
    plan.client.patience = remote.patience;
    plan.client.registration_key = remote.registration_key;
    return plan;
  }

  bool full_screen() const { return !plain && !json && Terminal::capable(); }

  int present(Plan plan) const {
    if (full_screen()) {
      return run_full_screen(
          [&](ScreenStack& screens) { return visit_screen(screens, std::move(plan)); }, bell);
    }
    LineInput input;
    return run_line_mode(std::move(plan), input, {.json = json, .bell = bell, .plain = plain});
  }
};

void add_name_option(cli::Command& command, Arguments& arguments) {
  command.option("--name", "NAME", "Your name [your usual one there, or your login name]",
                 arguments.name, parse_name);
}

void add_moves_option(cli::Command& command, Arguments& arguments) {
  command.option("--moves", "MOVES", "Start from these moves, as in 'h8 i9 j8'", arguments.moves,
                 cli::text);
}

void add_output_options(cli::Command& command, Arguments& arguments) {
  command.flag("--plain", arguments.plain, "Plain lines of text, as for a screen reader");
  command.flag("--json", arguments.json, "Print each event as a line of JSON");
  command.flag("--bell", arguments.bell, "Ring when an opponent arrives, and on your turn");
}

void add_play(cli::Command& program) {
  struct PlayArguments : Arguments {
    PlayRequest request{.level = search::Level::classic};
    bool hotseat = false;
  };
  const auto play = std::make_shared<PlayArguments>();
  PlayRequest& request = play->request;
  cli::Command command =
      program.subcommand("play", "Play the computer, or a friend at this keyboard",
                         "inarow play --game connect4 --level max");
  add_game_options(command, play->game, "none");
  add_moves_option(command, *play);
  const cli::Option level =
      command.option("--level", "LEVEL", std::string(search::level_forms) + " [classic]",
                     request.level, search::parse_level);
  command.flag("--second", play->second, "Let the opponent move first");
  command.flag("--hotseat", play->hotseat, "Two people take turns here").excludes(level);
  add_name_option(command, *play);
  command.option("--opponent", "NAME", "With --hotseat: the friend's name [guest]",
                 request.friend_name, parse_name);
  command.option("--seed", "S", "Makes the computer's choices repeatable", request.seed,
                 cli::integer<std::int64_t>(0, std::numeric_limits<std::int64_t>::max()));
  command.flag("--resume", request.resume, "Take up the last unfinished game");
  add_output_options(command, *play);
  command.runs([play, &request] {
    const auto settings = play->invitation();
    if (!settings) return cli::exit_usage;
    request.settings = *settings;
    request.side = play->side();
    request.name = play->name;
    if (play->hotseat) request.level.reset();
    return play->present(plan_to_play(request));
  });
}

void add_host(cli::Command& program) {
  struct HostArguments : Arguments {
    std::optional<Address> listen;
    std::optional<Address> on;
    bool new_game = false;
    bool resume = false;
    int best_of = 0;
    std::optional<Address> http;
    bool no_page = false;
  };
  const auto host = std::make_shared<HostArguments>();
  cli::Command command = program.subcommand(
      "host", "Start a private game, and print a link and a command for your friend",
      "inarow host --game four");
  add_name_option(command, *host);
  add_game_options(command, host->game, "none");
  add_moves_option(command, *host);
  command.flag("--second", host->second, "Let your friend move first");
  const cli::Option listen =
      command.option("--listen", "HOST:PORT", "Where to wait [all interfaces, port 7878]",
                     host->listen, Address::parse);
  const cli::Option on =
      command
          .option("--on", "ADDRESS", "Meet on this server instead, as behind NAT", host->on,
                  find_server)
          .excludes(listen);
  command.option("--best-of", "N", "A series of up to N games", host->best_of,
                 cli::integer(1, Settings::longest_series));
  const cli::Option fresh =
      command.flag("--new", host->new_game, "Do not take up an unfinished game").excludes(on);
  command.flag("--resume", host->resume, "Take up the last unfinished game, as it was hosted")
      .excludes(on)
      .excludes(fresh);
  const cli::Option http = command
                               .option("--http", "HOST:PORT",
                                       "Where a friend's browser comes [all interfaces, port 7880]",
                                       host->http, parse_page_address)
                               .excludes(on);
  command.flag("--no-page", host->no_page, "Serve no web page, and so nothing in the clear")
      .excludes(on)
      .excludes(http);
  add_key_option(command, host->remote);
  add_patience_option(command, host->remote);
  add_output_options(command, *host);
  command.runs([host] {
    auto settings = host->invitation();
    if (!settings) return cli::exit_usage;
    settings->best_of = host->best_of;
    if (host->resume) {
      const std::vector<Resumable> games = unfinished_hostings();
      if (games.empty())
        throw std::runtime_error("you host no unfinished game. Start one with: inarow host");
      HostRequest request = std::get<HostRequest>(games.front().way);
      if (host->listen) request.listen = host->listen;
      if (host->http) request.http = host->http;
      request.no_page = host->no_page || (request.no_page && !host->http);
      return host->present(plan_to_host(request));
    }
    if (host->on) {
      host->remote.address = *host->on;
      Plan plan = host->remote_plan();
      plan.goal = goal::Invite{*settings, host->side()};
      plan.notice = unfinished_hosting_notice();
      return host->present(std::move(plan));
    }
    return host->present(plan_to_host({*settings, host->side(), host->name, host->listen,
                                       host->new_game, host->http, host->no_page}));
  });
}

void add_join(cli::Command& program) {
  const auto join = std::make_shared<Arguments>();
  cli::Command command =
      program.subcommand("join", "Take an invitation, seek an opponent, or open a server's lobby",
                         "inarow join games.example.org --game gomoku --clock 10+5");
  command
      .option("ADDRESS", "", "[tls://[FINGERPRINT@]]host[:port][/CODE], or a link",
              join->remote.address, find_server)
      .required();
  add_name_option(command, *join);
  add_seek_options(command, join->game);
  add_key_option(command, join->remote);
  add_patience_option(command, join->remote);
  add_output_options(command, *join);
  command.runs([join] {
    Plan plan = join->remote_plan();
    const GameArguments& game = join->game;
    const bool seeks = game.rules || game.clock || game.casual || !game.opponent.empty();
    if (seeks && join->remote.address.code.empty()) {
      plan.goal = goal::Seek{game.for_seek(), game.opponent, !game.rules};
    }
    return join->present(std::move(plan));
  });
}

void add_watch(cli::Command& program) {
  struct WatchArguments : Arguments {
    GameId id;
  };
  const auto watch = std::make_shared<WatchArguments>();
  cli::Command command =
      program.subcommand("watch", "Follow a live game", "inarow watch games.example.org");
  command
      .option("ADDRESS", "", "[tls://[FINGERPRINT@]]host[:port]", watch->remote.address,
              find_server)
      .required();
  command.option("ID", "", "The game [the newest public one]", watch->id, cli::text);
  add_patience_option(command, watch->remote);
  add_output_options(command, *watch);
  command.runs([watch] {
    return watch->present({watch->remote, goal::Watch{ascii_lower(printable(watch->id))}});
  });
}

}  // namespace

void add_play_commands(cli::Command& program) {
  const auto menu = std::make_shared<Arguments>();
  program.flag("--plain", menu->plain, "The menu in plain lines of text, as for a screen reader");
  program.runs(
      [menu] { return menu->full_screen() ? run_full_screen(menu_screen) : run_line_menu(); });
  add_play(program);
  add_host(program);
  add_join(program);
  add_watch(program);
}

}  // namespace inarow::client
