#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <csignal>
#include <initializer_list>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "client/match/commands.hpp"
#include "client/match/follower.hpp"
#include "client/match/standings.hpp"
#include "client/match/tournament_call.hpp"
#include "client/model/blocking_client.hpp"
#include "client/model/listings.hpp"
#include "client/model/tournament_words.hpp"
#include "client/model/words.hpp"
#include "common/remote/find_server.hpp"
#include "common/remote/json_events.hpp"
#include "common/report/calendar.hpp"
#include "common/report/rulings.hpp"
#include "common/report/standings_csv.hpp"
#include "common/session/to_record.hpp"
#include "common/text/json.hpp"
#include "common/text/table.hpp"
#include "common/text/unicode.hpp"

namespace inarow::client {
namespace {

void print_paragraph(const std::vector<std::string>& lines) {
  if (!lines.empty()) cli::print_line(fmt::format("\n{}", fmt::join(lines, "\n")));
}

/// What `tournament show` and `season` have in common.
struct Reading : TournamentCall {
  bool csv = false;
  bool ics = false;

  /// `rivals` would put more into the file.
  void add_files(cli::Command& command, std::initializer_list<cli::Option> rivals) {
    cli::Option table = command.flag("--csv", csv, "Print the standings for a spreadsheet");
    cli::Option dates = command.flag("--ics", ics, "Print a file for a calendar").excludes(table);
    for (const cli::Option& rival : rivals) {
      table.excludes(rival);
      dates.excludes(rival);
    }
  }

  template <class Report>
  int print_file(const Report& report, const BlockingClient& server) const {
    const auto text =
        csv ? standings_csv(report)
            : calendar_of(report, link_for(client.address.without_code(), server.page()),
                          unix_ms_now());
    if (!text) throw std::runtime_error(text.error().reason);
    cli::print_line(std::string_view(*text).substr(0, text->size() - 1));
    return cli::exit_done;
  }
};

struct Showing : Reading, GameObserver {
  bool follow = false;
  bool games = false;

  int show() {
    if (follow) follow_to_the_end();
    BlockingClient server(as_guest());
    const v1::Tournament tournament = server.ask(requests::get_tournament(id)).tournament();
    if (csv || ics) return print_file(tournament, server);
    json ? print_events(tournament) : print_report(tournament);
    if (games) print_games(tournament, server);
    return cli::exit_done;
  }

  void print_events(const v1::Tournament& tournament) const {
    print(tournament.summary());
    for (const v1::Ruling& ruling : tournament.rulings()) {
      nlohmann::ordered_json event{{"event", "ruling"}};
      event.update(ruling_fields(ruling));
      cli::print_line(json_line(event));
    }
    std::ranges::for_each(report_events(tournament), cli::print_line);
  }

  static void print_report(const v1::Tournament& tournament) {
    const v1::TournamentSummary& summary = tournament.summary();
    const v1::TournamentSettings& plan = summary.settings();
    const std::vector<std::string> report = report_lines(tournament);
    cli::print_line(report.front());
    if (summary.state() != v1::TOURNAMENT_STATE_OPEN && start_of(summary) != 0)
      cli::print_line("Start: " + local_time_text(start_of(summary)));
    if (!plan.season().empty()) cli::print_line("Season: " + plan.season());
    const std::string news =
        is_over(summary) ? result_text(tournament, "") : schedule_text(summary, unix_ms_now());
    if (!news.empty()) cli::print_line(news);
    if (!plan.description().empty()) print_paragraph({plan.description()});
    std::for_each(report.begin() + 1, report.end(), cli::print_line);

    std::vector<std::string> lines;
    const auto add_names = [&lines](const char* label, const auto& names) {
      if (!names.empty()) lines.push_back(fmt::format("{}: {}", label, fmt::join(names, ", ")));
    };
    add_names("Asking to enter", tournament.asking());
    add_names("Invited", tournament.invited());
    add_names("Arbiters", tournament.arbiters());
    for (const v1::Ruling& ruling : tournament.rulings())
      lines.push_back(local_time_text(ruling.unix_ms()) + "  " + ruling_text(ruling));
    print_paragraph(lines);
  }

  void print_games(const v1::Tournament& tournament, BlockingClient& server) const {
    std::vector<std::vector<std::string>> rows;
    const auto request_for = [this](const requests::Page& page) {
      v1::ClientMessage request = requests::list_games({id}, page);
      request.mutable_list_games()->set_with_void(true);
      return request;
    };
    server.read_pages(request_for, [&](const v1::ServerMessage& reply) {
      for (const v1::Game& game : reply.game_list().games()) {
        const bool is_ruled =
            std::ranges::count(tournament.rulings(), game.id(), &v1::Ruling::game_id) > 0;
        rows.push_back({game.id(), std::to_string(game.tournament().round()),
                        game.a().player().name(), game.b().player().name(), outcome_of(game),
                        is_ruled ? "see the ruling" : ""});
      }
      return reply.game_list().next();
    });
    rows.push_back({"Game", ">Round", "A (X)", "B (O)", "Result", ""});
    std::ranges::reverse(rows);
    print_paragraph(in_columns(std::move(rows)));
  }

  static std::string outcome_of(const v1::Game& game) {
    const Result result = wire::read(game.ending()).value_or(Ending{Result::unknown}).result;
    return fmt::format("{} ({})", to_string(result), reason_text(game));
  }

  void follow_to_the_end() {
    EventLoop loop;
    JsonEvents events;
    std::optional<std::tuple<std::uint32_t, std::uint32_t, bool>> shown;
    const auto on_changed = [&](const v1::TournamentSummary& summary) {
      const std::tuple stage{summary.entrants(), summary.round(), summary.paused()};
      if (std::exchange(shown, stage) != stage) print(summary);
    };
    Follower follower(loop, as_guest(), id, {on_changed, [&loop] { loop.stop(); }});
    follower.add_observer(json ? static_cast<GameObserver&>(events) : *this);
    loop.on_signals({SIGINT, SIGTERM}, [&loop](int) { loop.stop(); });
    loop.run();
  }

  void on_ended(const GameView& view) override {
    cli::print_line(fmt::format("{}  {} v {}: {}", view.id, view.name(Side::a), view.name(Side::b),
                                outcome_of(snapshot_of(view))));
  }
};

int print_list(const TournamentCall& call) {
  int count = 0;
  BlockingClient(call.as_guest()).read_pages(requests::list_tournaments, [&](const auto& reply) {
    for (const auto& summary : reply.tournament_list().tournaments()) call.print(summary);
    count += reply.tournament_list().tournaments_size();
    return reply.tournament_list().next();
  });
  if (count == 0) cli::print_error("There has been no tournament here.");
  return cli::exit_done;
}

void print_season(const v1::Season& season) {
  Grid events{{"Event", "Start", ""}};
  Grid table{{"Name", ">Points", ">Won", ">Drawn", ">Lost"}, {}, "Nobody has played yet."};
  for (const v1::TournamentSummary& event : season.events()) {
    events.rows.push_back(
        {{event.id(), start_of(event) != 0 ? local_time_text(start_of(event)) : "",
          summary_text(event)}});
    table.headings.push_back(fmt::format(">#{}", events.rows.size()));
  }
  for (const auto& standing : season.standings()) {
    const v1::Tally& tally = standing.tally();
    table.rows.push_back(
        {.cells = {standing.player().name(), fmt::format("{:.1f}", standing.points()),
                   std::to_string(tally.wins()), std::to_string(tally.draws()),
                   std::to_string(tally.losses())},
         .rank = std::to_string(standing.rank())});
    for (std::uint32_t event = 0; event < events.rows.size(); ++event) {
      const auto points = standing.by_event().find(event);
      table.rows.back().cells.push_back(
          points == standing.by_event().end() ? "." : fmt::format("{:.1f}", points->second));
    }
  }
  cli::print_line("Season " + season.name() + ". The ranks go by points, and then by wins.");
  print_paragraph(lay_out(table));
  print_paragraph(lay_out(events));
}

}  // namespace

void add_tournament_reports(cli::Command& parent) {
  const auto showing = std::make_shared<Showing>();
  cli::Command command =
      showing->add_verb(parent, "show", "Print the standings and the rulings", " ID --follow");
  showing->add_id(command).required();
  const cli::Option json = showing->json_flag.value();
  showing->add_files(
      command,
      {json, command.flag("--follow", showing->follow, "First report each game, until the end"),
       command.flag("--games", showing->games, "Also list the finished games, with their ids")
           .excludes(json)});
  command.runs([showing] { return showing->show(); });

  const auto call = std::make_shared<TournamentCall>();
  call->add_verb(parent, "list", "List a server's tournaments, newest first", "").runs([call] {
    return print_list(*call);
  });
}

void add_season_command(cli::Command& program) {
  const auto call = std::make_shared<Reading>();
  cli::Command command = program.subcommand("season", "Print the table of a season of tournaments",
                                            "inarow season games.example.org 'Winter league'");
  command.option("ADDRESS", "", "host[:port]", call->client.address, find_server).required();
  command.option("NAME", "", "The season", call->id, cli::text).required();
  call->add_files(command, {command.flag("--json", call->json, "Print lines of JSON")});
  command.runs([call] {
    v1::ClientMessage request;
    request.mutable_get_season()->set_name(printable(call->id));
    BlockingClient server(call->as_guest());
    const v1::Season season = server.ask(request).season();
    if (call->csv || call->ics) return call->print_file(season, server);
    if (call->json) {
      for (const auto& standing : season.standings()) cli::print_line(season_event(standing));
    } else {
      print_season(season);
    }
    return cli::exit_done;
  });
}

}  // namespace inarow::client
