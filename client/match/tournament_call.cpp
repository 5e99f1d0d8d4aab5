#include "client/match/tournament_call.hpp"

#include <cstdint>

#include "client/match/commands.hpp"
#include "client/match/standings.hpp"
#include "client/model/tournament_words.hpp"
#include "common/identity/name.hpp"
#include "common/remote/find_server.hpp"
#include "common/remote/options.hpp"
#include "common/text/unicode.hpp"

namespace inarow::client {

cli::Command TournamentCall::add_verb(cli::Command& parent, const std::string& verb,
                                      const char* summary, const std::string& rest_of_example) {
  cli::Command command = parent.subcommand(
      verb, summary, "inarow tournament " + verb + " games.example.org" + rest_of_example);
  command.option("ADDRESS", "", "host[:port]", client.address, find_server).required();
  json_flag = command.flag("--json", json, "Print lines of JSON");
  return command;
}

cli::Option TournamentCall::add_id(cli::Command& command) {
  return command.option("ID", "", "The tournament", id, parse_id);
}

void TournamentCall::add_organiser(cli::Command& command) {
  command.option("--name", "NAME", "The organiser's or arbiter's [your login name, then -host]",
                 client.name, parse_name);
  add_key_option(command, client);
}

ClientOptions TournamentCall::as_organiser() const {
  ClientOptions options = client;
  // An arbiter may be playing under the same name.
  options.shared = true;
  options.number_if_taken = !client.name;
  if (!client.name) options.name = printable(login_name(), 16) + "-host";
  return options;
}

void TournamentCall::print(const v1::TournamentSummary& summary) const {
  if (json) return cli::print_line(summary_event(summary));
  const std::int64_t start = summary.settings().start_unix_ms();
  const bool is_to_come = start != 0 && summary.state() == v1::TOURNAMENT_STATE_OPEN;
  cli::print_line(summary.id() + "  " + summary_text(summary) +
                  (is_to_come ? "; starts " + local_time_text(start) : ""));
}

Parsed<std::string> parse_id(std::string_view text) { return ascii_lower(printable(text)); }

void add_tournament_command(cli::Command& program) {
  cli::Command parent =
      program.subcommand("tournament", "Organise, enter or follow one on a server",
                         "inarow tournament create games.example.org");
  parent.runs([] {
    cli::print_error(
        "inarow: tournament needs a word such as create, enter, show or list. See inarow "
        "tournament --help");
    return cli::exit_usage;
  });
  add_tournament_create(parent);
  add_tournament_reports(parent);
  add_tournament_orders(parent);
}

}  // namespace inarow::client
