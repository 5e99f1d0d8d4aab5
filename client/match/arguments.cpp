#include "client/match/arguments.hpp"

#include <fmt/format.h>

#include <cstring>
#include <filesystem>
#include <fstream>
#include <limits>
#include <sstream>

#include "bot/analysis/balance.hpp"
#include "common/text/unicode.hpp"
#include "server/model/tournament/plan.hpp"

namespace inarow::client {
namespace {

/// In the order of v1::Format.
constexpr std::array<std::string_view, 8> format_names{
    "unknown", "match", "round-robin", "gauntlet", "swiss", "ladder", "knockout", "arena"};
/// An SPRT decides by itself when to stop.
constexpr int games_under_sprt = 20'000;
constexpr std::int64_t most_random_openings = 50'000;
/// Each takes some searching.
constexpr std::int64_t most_balanced_openings = 200;
constexpr std::int64_t most_ladder_openings = 1000;

Parsed<v1::Format> parse_format(std::string_view text) {
  const auto format = named<v1::Format>(format_names, ascii_lower(text));
  if (format && *format != v1::FORMAT_UNSPECIFIED) return *format;
  return failure(in_quotes(text) +
                 " is not match, round-robin, gauntlet, swiss, knockout, arena or ladder");
}

Parsed<v1::Sprt> parse_sprt(std::string_view text) {
  v1::Sprt sprt;
  std::string rest;
  std::istringstream parts(ascii_lower(text));
  for (std::string part; std::getline(parts, part, ',');) {
    if (const std::string_view word = trimmed(part); word == "logistic" || word == "normalized") {
      sprt.set_model(word == "logistic" ? v1::Sprt::MODEL_LOGISTIC : v1::Sprt::MODEL_NORMALIZED);
    } else {
      rest += part + ',';
    }
  }
  std::vector<double> numbers = numbers_in(rest).value_or(std::vector<double>());
  if (numbers.size() != 2 && numbers.size() != 4)
    return failure(in_quotes(text) + " is not ELO0,ELO1[,ALPHA,BETA][,logistic], such as 0,10");
  numbers.resize(4);
  sprt.set_elo0(numbers[0]);
  sprt.set_elo1(numbers[1]);
  sprt.set_alpha(numbers[2]);
  sprt.set_beta(numbers[3]);
  return sprt;
}

Parsed<void> parse_openings(std::string_view text, TournamentArguments& arguments) {
  arguments.balanced = ascii_lower(text).starts_with("balanced:");
  if (!arguments.balanced && !ascii_lower(text).starts_with("random:")) {
    arguments.openings_file = text;
    return {};
  }
  return cli::integer(0, Ruleset::max_cells)(text.substr(text.find(':') + 1)).map([&](int plies) {
    arguments.random_plies = plies;
  });
}

std::vector<Opening> balanced_openings(const Ruleset& rules, int plies, std::int64_t wanted,
                                       std::uint64_t seed) {
  const auto count = static_cast<int>(std::min(wanted, most_balanced_openings));
  cli::print_error(
      fmt::format("Looking for {} balanced openings{}", count,
                  count < wanted ? ". For more, make a file with inarow openings" : ""));
  Balance balance;
  return random_openings(rules, plies, count, seed,
                         [&balance](const Game& game) { return balance.is_even(game); });
}

std::vector<Opening> openings_from(const std::string& path, const Ruleset& rules) {
  const std::string name = printable(path);
  std::ifstream stream(path, std::ios::binary);
  if (!stream || std::filesystem::is_directory(path)) {
    throw std::runtime_error(
        fmt::format("cannot read {}: {}. --openings takes a file, balanced:PLIES or random:PLIES",
                    name, ascii_lower(std::strerror(stream ? EISDIR : errno))));
  }
  auto file = read_openings(stream, rules);
  if (!file) {
    throw std::runtime_error(
        fmt::format("{}:{}: {}", name, file.error().line, file.error().message));
  }
  if (file->repeats > 0) {
    cli::print_error(fmt::format("{}: left out {} that only turn, mirror or repeat another opening",
                                 name, file->repeats));
  }
  return std::move(file->openings);
}

}  // namespace

std::optional<std::vector<double>> numbers_in(std::string_view text) {
  std::vector<double> numbers;
  std::istringstream parts{std::string(text)};
  for (std::string part; std::getline(parts, part, ',');) {
    const std::string_view word = trimmed(part);
    const bool negative = word.starts_with('-');
    const auto number = to_decimal(word.substr(negative ? 1 : 0));
    if (!number) return std::nullopt;
    numbers.push_back(negative ? -*number : *number);
  }
  return numbers;
}

void add_format_options(cli::Command& command, TournamentArguments& arguments,
                        const TournamentDefaults& defaults) {
  command.option(
      "--format", "FORMAT",
      "match, round-robin, gauntlet, swiss, knockout, or on a server arena or ladder [round-robin]",
      arguments.format, parse_format);
  command.option("--games", "N", fmt::format("Games a pairing [{}]", defaults.games),
                 arguments.games, cli::integer(1, 1'000'000));
  command.option("--rounds", "N", "Of a Swiss [enough to find a winner]", arguments.rounds,
                 cli::integer(1, 100));
  command.option("--playoffs", "N",
                 "More meetings for a tie in a knock-out, before the better seed goes through [2]",
                 arguments.playoffs, cli::integer(0, 10));
  command.option("--no-show", "TIME", "How long an absent entrant is waited for [2m]",
                 arguments.no_show, parse_duration);
  command.option("--sprt", "ELO0,ELO1",
                 "Stop a match once it is clear which of these the first entrant is stronger by; "
                 "add ,ALPHA,BETA or ,logistic to change the test",
                 arguments.sprt, parse_sprt);
}

void add_play_options(cli::Command& command, TournamentArguments& arguments,
                      const TournamentDefaults& defaults) {
  add_game_options(command, arguments.game, defaults.clock.name());
  command.option("--concurrency", "N", "Games at once [" + defaults.concurrency_help + "]",
                 arguments.concurrency, cli::integer(1, 1024));
  command.option("--openings", "FROM",
                 "A file, balanced:PLIES or random:PLIES; each is played from both sides [none]",
                 [&arguments](std::string_view text) { return parse_openings(text, arguments); });
  command.option("--seed", "S", "For random openings and our own levels", arguments.seed,
                 cli::integer<std::int64_t>(0, std::numeric_limits<std::int64_t>::max()));
}

v1::TournamentSettings plan_of(const TournamentArguments& arguments,
                               const TournamentDefaults& defaults, int entrants) {
  v1::TournamentSettings plan;
  const bool duel = entrants == 2 || arguments.sprt;
  plan.set_format(arguments.format.value_or(arguments.rounds > 0 ? v1::FORMAT_SWISS
                                            : arguments.playoffs ? v1::FORMAT_KNOCKOUT
                                            : duel               ? v1::FORMAT_MATCH
                                                                 : v1::FORMAT_ROUND_ROBIN));
  const GameArguments& game = arguments.game;
  *plan.mutable_game() = wire::write(Settings{
      game.rules.value_or(Ruleset()), game.clock.value_or(defaults.clock), false, game.grace});
  const int usual_games = plan.format() == v1::FORMAT_ARENA ? 1 : defaults.games;
  plan.set_games(arguments.games.value_or(arguments.sprt ? games_under_sprt : usual_games));
  if (arguments.playoffs) plan.set_playoffs(*arguments.playoffs);
  plan.set_rounds(arguments.rounds);
  plan.set_size(entrants);
  plan.set_concurrency(arguments.concurrency.value_or(0));
  plan.set_no_show_ms(wire::write(arguments.no_show));
  if (arguments.sprt) *plan.mutable_sprt() = *arguments.sprt;
  return plan;
}

void add_openings(v1::TournamentSettings& plan, const TournamentArguments& arguments,
                  std::uint64_t seed) {
  const Ruleset rules = arguments.game.rules.value_or(Ruleset());
  const auto entrants =
      static_cast<int>(plan.size() != 0 ? plan.size() : server::Limits{}.entrants);
  const int meetings = plan.format() == v1::FORMAT_KNOCKOUT
                           ? 2 * entrants * (1 + server::playoffs_of(plan))
                           : server::rounds_of(plan, entrants);
  const std::int64_t wanted = is_ladder(plan) || plan.format() == v1::FORMAT_ARENA
                                  ? most_ladder_openings
                                  : std::int64_t{(plan.games() + 1) / 2} * meetings;
  std::vector<Opening> openings;
  if (!arguments.openings_file.empty()) {
    openings = openings_from(arguments.openings_file, rules);
  } else if (arguments.random_plies > 0) {
    openings =
        arguments.balanced
            ? balanced_openings(rules, arguments.random_plies, wanted, seed)
            : random_openings(rules, arguments.random_plies,
                              static_cast<int>(std::min(wanted, most_random_openings)), seed);
    if (openings.empty()) {
      throw std::runtime_error(fmt::format("{} has no fair opening of {} moves: ask for fewer",
                                           rules.name(), arguments.random_plies));
    }
  }
  if (std::ssize(openings) > wanted) openings.resize(wanted);
  for (const Opening& opening : openings) {
    v1::Opening& added = *plan.add_openings();
    for (const Cell cell : opening) *added.add_moves() = wire::write(cell);
  }
}

std::string format_name(v1::Format format) {
  return std::string(format_names[format > 0 && format < std::ssize(format_names) ? format : 0]);
}

std::string sprt_text(const v1::Sprt& sprt) {
  return fmt::format("{} Elo {} against {}, alpha {}, beta {}",
                     sprt.model() == v1::Sprt::MODEL_LOGISTIC ? "logistic" : "normalized",
                     sprt.elo0(), sprt.elo1(), sprt.alpha(), sprt.beta());
}

}  // namespace inarow::client
