#include <fmt/format.h>

#include "common/text/unicode.hpp"
#include "server/cli/configuration.hpp"

namespace inarow::server {
namespace {

constexpr std::int64_t most = 1 << 30;

Parsed<Millis> parse_time(std::string_view text) {
  auto time = parse_duration(text);
  if (time && *time < Millis{10}) return failure("the time must be at least 10ms");
  return time;
}

Parsed<Rate> parse_rate(std::string_view text) {
  const std::size_t slash = text.find('/');
  if (slash == std::string_view::npos) {
    return tl::unexpected(in_quotes(text) + " is not a rate such as 10/1m");
  }
  return parse_integer(text.substr(0, slash), 1, 1'000'000).and_then([&](std::int64_t count) {
    return parse_time(text.substr(slash + 1)).map([count](Millis time) {
      return Rate{count, time};
    });
  });
}

}  // namespace

void add_limit_options(SettingList& settings, Limits& limits) {
  const auto add = [&](const char* name, const char* form, const char* help, auto& target,
                       auto parse, const std::string& usual) {
    settings.push_back({name, form, fmt::format("{} [{}]", help, usual), cli::into(target, parse),
                        Setting::Kind::number, "Limits"});
  };
  const auto count = [&](const char* name, const char* help, std::int64_t& target,
                         std::int64_t least = 1) {
    add(name, "N", help, target, cli::integer(least, most), std::to_string(target));
  };
  const auto time = [&](const char* name, const char* help, Millis& target) {
    add(name, "TIME", help, target, parse_time, format_duration(target));
  };
  const auto rate = [&](const char* name, const char* help, Rate& target) {
    add(name, "N/TIME", help, target, parse_rate,
        fmt::format("{}/{}", target.count, format_duration(target.period)));
  };

  count("max-frame-bytes", "A client's largest message", limits.frame_bytes, 2048);
  count("max-queue-bytes", "Unread bytes before a client is dropped", limits.queue_bytes, 4096);
  count("max-backlog-bytes", "Uncommitted work before reading pauses", limits.backlog_bytes);
  count("max-connections", "In all; 0 is just below the descriptor limit", limits.connections, 0);
  count("max-per-address", "Connections from one address", limits.connections_per_address);
  count("max-names", "Names ever claimed", limits.names);
  count("max-games", "Games that a player has or seeks at once", limits.games);
  count("max-address-games", "The same for all players at one address", limits.games_per_address);
  count("max-slow-games", "Open slow games in all", limits.slow_games);
  count("max-address-slow-games", "Those of the players at one address",
        limits.slow_games_per_address);
  count("max-computer-games", "Games against the computer in all", limits.computer_games);
  count("max-address-computer-games", "Those of the players at one address",
        limits.computer_games_per_address);
  count("max-file-bytes", "A file that is opened on the analysis board", limits.file_bytes,
        1 << 16);
  count("max-seeks", "A player's open seeks and challenges", limits.seeks);
  count("max-address-seeks", "One address's seeks in the lobby", limits.seeks_per_address);
  count("max-invitations", "A player's open invitations", limits.invitations);
  count("max-watches", "Games watched on one connection", limits.watches);
  count("max-tournaments", "Unfinished ones that a player runs or follows", limits.tournaments);
  count("max-address-tournaments", "Unfinished ones made from one address",
        limits.tournaments_per_address);
  count("max-server-tournaments", "Unfinished ones in all", limits.tournaments_in_all);
  count("max-entrants", "Players in a tournament", limits.entrants, 2);
  count("max-tournament-games", "Games in a tournament", limits.tournament_games);
  count("max-reports", "A player's open reports", limits.reports);
  count("max-address-reports", "Open reports from one address", limits.reports_per_address);
  rate("name-rate", "New names from one address", limits.new_names);
  rate("long-name-rate", "The same over months", limits.new_names_in_the_long_run);
  rate("storage-rate", "Kilobytes that one address adds to the database", limits.stored_kilobytes);
  rate("request-rate", "A player's requests, play apart", limits.requests);
  rate("refusal-rate", "Refused requests before a client is dropped", limits.refusals);
  rate("work-rate", "Milliseconds of work for one address", limits.work);
  rate("chat-rate", "A player's chat messages", limits.chat);
  rate("wrong-code-rate", "A player's wrong invitation codes", limits.wrong_codes);
  rate("challenge-rate", "A player's challenges to one person", limits.challenges);
  rate("guess-rate", "Wrong passwords from one address", limits.guesses_per_address);
  rate("name-guess-rate", "Passwords that are tried on one name", limits.guesses_per_name);
  rate("spare-guess-rate", "Beyond that, for each address", limits.spare_guesses);
  time("hello-time", "To sign in after connecting", limits.hello_time);
  time("heartbeat", "Between pings; 2.5 times it ends a silent link", limits.heartbeat);
  time("first-move-time", "For each side's first move, among strangers", limits.first_move_time);
  add("move-margin", "TIME", "By which a tournament's move may overrun the clock",
      limits.move_margin, parse_duration, format_duration(limits.move_margin));
  time("untimed-move-time", "For a move in a game without a clock", limits.untimed_move_time);
  time("grace", "To reconnect, unless the game sets its own", limits.grace);
  time("max-grace", "The longest grace that a game may set", limits.longest_grace);
  time("restart-grace", "The least grace after a restart", limits.restart_grace);
  time("seek-time", "Until a seek or challenge expires", limits.seek_time);
  time("invitation-time", "Until an invitation expires", limits.invitation_time);
  time("offer-time", "Until an offer expires", limits.offer_time);
  time("rematch-time", "For chat and a rematch after a game", limits.rematch_time);
  time("chat-time", "How long chat is remembered, to be read again or reported", limits.chat_time);
}

}  // namespace inarow::server
