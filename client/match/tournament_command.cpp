#include <fmt/format.h>

#include <csignal>

#include "client/match/arguments.hpp"
#include "client/match/commands.hpp"
#include "client/match/follower.hpp"
#include "client/match/standings.hpp"
#include "client/model/blocking_client.hpp"
#include "client/model/words.hpp"
#include "common/identity/name.hpp"
#include "common/identity/secret.hpp"
#include "common/remote/find_server.hpp"
#include "common/remote/json_events.hpp"
#include "common/text/unicode.hpp"
#include "server/model/limits.hpp"

namespace inarow::client {
namespace {

/// What every subcommand takes.
struct Call {
  ClientOptions client;
  std::string id;
  bool json = false;

  ClientOptions as_guest() const { return {client.address}; }

  /// A name has one connection, so the organiser has a name apart from the one that they play by.
  ClientOptions as_organiser() const {
    ClientOptions options = client;
    options.number_if_taken = !client.name;
    if (!client.name) options.name = printable(login_name(), 16) + "-host";
    return options;
  }

  void print(const v1::TournamentSummary& summary) const {
    cli::print_line(json ? summary_event(summary) : summary.id() + "  " + summary_text(summary));
  }
};

cli::Command add_verb(cli::Command& parent, Call& call, const std::string& verb,
                      const char* summary, const char* rest_of_example) {
  cli::Command command = parent.subcommand(
      verb, summary,
      fmt::format("inarow tournament {} games.example.org{}", verb, rest_of_example));
  command.option("ADDRESS", "", "host[:port]", call.client.address, find_server).required();
  command.flag("--json", call.json, "Print lines of JSON");
  return command;
}

void add_id(cli::Command& command, Call& call) {
  command
      .option("ID", "", "The tournament", call.id,
              [](std::string_view text) { return cli::text(ascii_lower(printable(text))); })
      .required();
}

void add_organiser(cli::Command& command, Call& call) {
  command.option("--name", "NAME", "The organiser's [your login name, then -host]",
                 call.client.name, parse_name);
  add_key_option(command, call.client);
}

Parsed<v1::Anchor> parse_anchor(std::string_view text) {
  const std::size_t equals = std::min(text.find('='), text.size());
  const auto rating = to_decimal(trimmed(text.substr(std::min(equals + 1, text.size()))));
  if (!rating) return failure(in_quotes(text) + " is not NAME=RATING, such as reference=1500");
  return parse_name(trimmed(text.substr(0, equals))).map([&rating](const std::string& name) {
    v1::Anchor anchor;
    anchor.set_name(name);
    anchor.set_rating(*rating);
    return anchor;
  });
}

struct Creation : Call {
  TournamentDefaults defaults{usual_seek_clock, 2, "no limit"};
  TournamentArguments arguments;
  std::string title;
  int entrants = 0;
  bool rated = false;
  bool listed = false;
  std::vector<v1::Anchor> anchors;

  int create() const {
    v1::TournamentSettings plan = plan_of(arguments, defaults, entrants);
    plan.set_listed(listed);
    plan.mutable_anchors()->Add(anchors.begin(), anchors.end());
    plan.set_title(printable(title));
    plan.mutable_game()->set_rated(rated);
    add_openings(plan, arguments, arguments.seed.value_or(secure_random()));
    fit_into_a_frame(plan);
    BlockingClient server(as_organiser());
    const v1::TournamentSummary made =
        server.ask(requests::create_tournament(secure_random() | 1U, plan)).tournament_created();
    print(made);
    Address entry = client.address;
    entry.code = made.code();
    const std::string link = link_for(entry, server.page());
    if (json) {
      JsonEvents::print_invite(entry.with_code(), link);
      return cli::exit_done;
    }
    cli::print_line(command_for("join", entry));
    if (!link.empty()) cli::print_line(link);
    cli::print_error(
        fmt::format("People enter with that {}; bots with inarow-bot play and its address.",
                    link.empty() ? "command" : "link or command"));
    if (is_ladder(plan)) {
      cli::print_error("It runs from now until you stop it.");
      return cli::exit_done;
    }
    cli::print_error(made.settings().size() > 0
                         ? fmt::format("It starts when {} have entered.", made.settings().size())
                         : fmt::format("Start it with: {} {}{}",
                                       command_for("tournament start", client.address), made.id(),
                                       client.name ? " --name " + *client.name : ""));
    return cli::exit_done;
  }

  static void fit_into_a_frame(v1::TournamentSettings& plan) {
    std::int64_t room = server::Limits{}.frame_bytes - 4096;
    int kept = 0;
    for (; kept < plan.openings_size(); ++kept) {
      room -= static_cast<std::int64_t>(plan.openings(kept).ByteSizeLong()) + 3;
      if (room < 0) break;
    }
    if (kept == plan.openings_size()) return;
    cli::print_error(fmt::format("Only the first {} openings fit into a request.", kept));
    plan.mutable_openings()->DeleteSubrange(kept, plan.openings_size() - kept);
  }
};

void add_create(cli::Command& parent) {
  const auto call = std::make_shared<Creation>();
  cli::Command command = add_verb(parent, *call, "create", "Open one, and print how to enter",
                                  " --format swiss --game connect4 --title 'Class 9b'");
  command.option("--title", "TEXT", "Up to 60 characters", call->title, cli::text);
  command.option("--entrants", "N", "Start by itself once N have entered", call->entrants,
                 cli::integer(2, 1'000'000));
  command.flag("--rated", call->rated, "The games change ratings");
  command.flag("--listed", call->listed, "Anyone may enter it from the lobby");
  command
      .option("--anchor", "NAME=RATING", "In a ladder, an entrant whose rating is fixed",
              [&anchors = call->anchors](std::string_view text) {
                return parse_anchor(text).map(
                    [&anchors](const auto& anchor) { anchors.push_back(anchor); });
              })
      .repeatable();
  add_tournament_options(command, call->arguments, call->defaults);
  add_organiser(command, *call);
  command.runs([call] { return call->create(); });
}

/// Sends the organiser's `request`, and prints how the tournament then stands.
int give_order(const Call& call, v1::ClientMessage request) {
  BlockingClient server(call.as_organiser());
  server.ask(std::move(request));
  call.print(server.ask(requests::get_tournament(call.id)).tournament().summary());
  return cli::exit_done;
}

void add_order(cli::Command& parent, const char* verb, const char* summary,
               v1::ClientMessage (*request_for)(const std::string&)) {
  const auto call = std::make_shared<Call>();
  cli::Command command = add_verb(parent, *call, verb, summary, " ID");
  add_id(command, *call);
  add_organiser(command, *call);
  command.runs([=] { return give_order(*call, request_for(call->id)); });
}

void add_remove(cli::Command& parent) {
  const auto call = std::make_shared<Call>();
  const auto entrant = std::make_shared<std::string>();
  cli::Command command =
      add_verb(parent, *call, "remove", "Take an entrant out, for good", " ID NAME");
  add_id(command, *call);
  command.option("ENTRANT", "", "Their name", *entrant, parse_name).required();
  add_organiser(command, *call);
  command.runs([=] { return give_order(*call, requests::remove_entrant(call->id, *entrant)); });
}

struct Showing : Call, GameObserver {
  bool follow = false;

  int show() {
    if (follow) follow_to_the_end();
    const v1::Tournament tournament =
        BlockingClient(as_guest()).ask(requests::get_tournament(id)).tournament();
    if (json) print(tournament.summary());
    std::ranges::for_each(json ? report_events(tournament) : report_lines(tournament),
                          cli::print_line);
    return cli::exit_done;
  }

  void follow_to_the_end() {
    EventLoop loop;
    JsonEvents events;
    std::optional<std::pair<std::uint32_t, std::uint32_t>> shown;
    const auto on_changed = [&](const v1::TournamentSummary& summary) {
      const std::pair stage{summary.entrants(), summary.round()};
      if (std::exchange(shown, stage) != stage) print(summary);
    };
    Follower follower(loop, as_guest(), id, {on_changed, [&loop] { loop.stop(); }});
    follower.add_observer(json ? static_cast<GameObserver&>(events) : *this);
    loop.on_signals({SIGINT, SIGTERM}, [&loop](int) { loop.stop(); });
    loop.run();
  }

  void on_ended(const GameView& view) override {
    cli::print_line(fmt::format("{}  {} v {}: {} ({})", view.id, view.name(Side::a),
                                view.name(Side::b), to_string(view.ending->result),
                                to_string(view.ending->reason)));
  }
};

void add_show(cli::Command& parent) {
  const auto call = std::make_shared<Showing>();
  cli::Command command = add_verb(parent, *call, "show", "Print the standings", " ID --follow");
  add_id(command, *call);
  command.flag("--follow", call->follow, "First report each game, until the end");
  command.runs([call] { return call->show(); });
}

void add_list(cli::Command& parent) {
  const auto call = std::make_shared<Call>();
  add_verb(parent, *call, "list", "List a server's tournaments, newest first", "").runs([call] {
    int count = 0;
    BlockingClient(call->as_guest()).read_pages(requests::list_tournaments, [&](const auto& reply) {
      for (const auto& summary : reply.tournament_list().tournaments()) call->print(summary);
      count += reply.tournament_list().tournaments_size();
      return reply.tournament_list().next();
    });
    if (count == 0) cli::print_error("There has been no tournament here.");
    return cli::exit_done;
  });
}

}  // namespace

void add_tournament_command(cli::Command& program) {
  cli::Command parent = program.subcommand("tournament", "Organise or follow one on a server",
                                           "inarow tournament create games.example.org");
  parent.runs([] {
    cli::print_error("inarow: tournament needs one of create, start, stop, remove, show and list");
    return cli::exit_usage;
  });
  add_create(parent);
  add_order(parent, "start", "Close the entry and start the games", requests::start_tournament);
  add_order(parent, "stop",
            "Call it off; finished games stand, and rated ones under way are played out",
            requests::stop_tournament);
  add_remove(parent);
  add_show(parent);
  add_list(parent);
}

}  // namespace inarow::client
