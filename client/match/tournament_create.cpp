#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <string>
#include <vector>

#include "client/match/arguments.hpp"
#include "client/match/start_time.hpp"
#include "client/match/tournament_call.hpp"
#include "client/model/blocking_client.hpp"
#include "client/model/tournament_words.hpp"
#include "client/model/words.hpp"
#include "common/identity/secret.hpp"
#include "common/remote/json_events.hpp"
#include "common/text/unicode.hpp"
#include "server/model/limits.hpp"

namespace inarow::client {
namespace {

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

struct Creation : TournamentCall {
  TournamentDefaults defaults{usual_seek_clock, 2, "no limit"};
  TournamentArguments arguments;
  std::string title;
  int entrants = 0;
  bool rated = false;
  bool listed = false;
  std::vector<v1::Anchor> anchors;
  std::string description;
  std::string season;
  std::string seeded_by;
  int top = 0;
  std::string start;
  Millis duration{};
  Millis pause{};

  v1::TournamentSettings settings() {
    if (!arguments.format && duration > Millis::zero()) arguments.format = v1::FORMAT_ARENA;
    if (!arguments.format && !seeded_by.empty()) arguments.format = v1::FORMAT_KNOCKOUT;
    v1::TournamentSettings plan = plan_of(arguments, defaults, entrants);
    plan.set_listed(listed);
    plan.mutable_anchors()->Add(anchors.begin(), anchors.end());
    plan.set_title(printable(title));
    plan.set_description(printable_lines(description, description.size()));
    plan.set_season(printable(season));
    plan.set_seeded_by(seeded_by);
    plan.set_top(top);
    plan.set_duration_ms(wire::write(duration));
    plan.set_break_ms(wire::write(pause));
    plan.mutable_game()->set_rated(rated);
    add_openings(plan, arguments, arguments.seed.value_or(secure_random()));
    fit_into_a_frame(plan);
    return plan;
  }

  int create() {
    v1::TournamentSettings plan = settings();
    BlockingClient server(as_organiser());
    // A time from now must not be used up in finding the openings, or the server.
    server.welcome();
    if (!start.empty()) plan.set_start_unix_ms(parse_start_time(start, unix_ms_now()).value());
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
    cli::print_error(how_it_starts(made));
    return cli::exit_done;
  }

  std::string how_it_starts(const v1::TournamentSummary& made) const {
    const v1::TournamentSettings& plan = made.settings();
    if (is_ladder(plan)) return "It runs from now until you stop it.";
    if (plan.start_unix_ms() != 0) return schedule_text(made, unix_ms_now());
    if (plan.size() > 0) return fmt::format("It starts when {} have entered.", plan.size());
    return fmt::format("Start it with: {} {}{}", command_for("tournament start", client.address),
                       made.id(), client.name ? " --name " + *client.name : "");
  }

  static void fit_into_a_frame(v1::TournamentSettings& plan) {
    std::int64_t room = server::Limits{}.frame_bytes - 4096 - std::ssize(plan.description());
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

}  // namespace

void add_tournament_create(cli::Command& parent) {
  const auto call = std::make_shared<Creation>();
  cli::Command command = call->add_verb(parent, "create", "Open one, and print how to enter",
                                        " --format swiss --game connect4 --title 'Class 9b'");
  command.option("--title", "TEXT", "Up to 60 characters", call->title, cli::text);
  command.option("--description", "TEXT", "Up to 2,000 characters", call->description, cli::text);
  command.option("--start-at", "WHEN",
                 "Start by itself then: 2027-02-05T19:00 in your time zone, the same with Z or "
                 "+01:00, or a TIME from now",
                 call->start, [](std::string_view text) {
                   return parse_start_time(text, 0).map([text](auto) { return std::string(text); });
                 });
  command.option("--break", "TIME", "A pause between rounds [none]", call->pause, parse_duration);
  command.option("--duration", "TIME", "How long an arena lasts", call->duration, parse_duration);
  command.option("--season", "NAME", "The season that it counts for", call->season, cli::text);
  command.option("--seeded-by", "ID", "Seed a knock-out by that tournament's standings [by rating]",
                 call->seeded_by, parse_id);
  command.option("--top", "N", "With --seeded-by: only its first N may enter", call->top,
                 cli::integer(2, 1'000'000));
  command.option("--entrants", "N",
                 "The most entrants; without --start-at, start once N have entered", call->entrants,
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
  add_format_options(command, call->arguments, call->defaults);
  add_play_options(command, call->arguments, call->defaults);
  call->add_organiser(command);
  command.runs([call] { return call->create(); });
}

}  // namespace inarow::client
