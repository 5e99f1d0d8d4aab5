#include "client/line/menu.hpp"

#include <fmt/format.h>

#include <cstdio>

#include "client/history/local_games.hpp"
#include "client/home/level_record.hpp"
#include "client/hosting/venue.hpp"
#include "client/line/line_mode.hpp"
#include "client/model/listings.hpp"
#include "common/cli/command_line.hpp"
#include "common/rules/openings/catalogue.hpp"
#include "common/text/unicode.hpp"

namespace inarow::client {
namespace {

/// Asks until `parse` accepts the answer; an empty one means `usual`. Nothing at the end of input.
template <class Parse>
auto ask(LineInput& input, const std::string& question, std::string_view usual, Parse parse)
    -> std::optional<typename decltype(parse(usual))::value_type> {
  while (true) {
    fmt::print("{}{}: ", question, usual.empty() ? "" : fmt::format(" [{}]", usual));
    std::fflush(stdout);
    const auto line = input.read_line();
    if (!line) {
      cli::print_line("");
      return std::nullopt;
    }
    const std::string answer = ascii_lower(trimmed(*line));
    const auto value = parse(answer.empty() ? usual : answer);
    if (value) return *value;
    if (!answer.empty()) cli::print_line(value.error() + ".");
  }
}

enum class MenuItem : std::uint8_t { new_game, view_score, quit, resume };

Parsed<MenuItem> parse_choice(std::string_view text) {
  if (text == "1" || text == "n" || text.starts_with("new")) return MenuItem::new_game;
  if (text == "2" || text == "v" || text.starts_with("view") || text.starts_with("score")) {
    return MenuItem::view_score;
  }
  if (text == "3" || text == "q" || text == "quit" || text == "exit") return MenuItem::quit;
  if (text == "r" || text == "resume") return MenuItem::resume;
  return failure(in_quotes(text) + " is not on the menu: type 1, 2 or 3");
}

Parsed<Ruleset> parse_game(std::string_view text) {
  const int number = to_int(text).value_or(0);
  const bool listed = number >= 1 && number <= std::ssize(Ruleset::preset_names);
  return Ruleset::parse(listed ? Ruleset::preset_names[number - 1] : text);
}

/// Which opening rules may follow which of the games.
std::string opening_rules_text() {
  const auto listed = [](const std::vector<Rule>& rules) {
    std::string text;
    for (const Rule rule : rules) text += fmt::format(" +{}", to_string(rule));
    return text;
  };
  const std::vector<Rule> for_any = openings::rules_for({});
  std::string text = "To add an opening rule, type the game's name and one of" + listed(for_any);
  for (const std::string_view name : Ruleset::preset_names) {
    const std::vector<Rule> rules = openings::rules_for(*Ruleset::parse(name));
    if (rules != for_any) text += fmt::format(";\nor after {}, one of{}", name, listed(rules));
  }
  return text + ".";
}

/// Nothing for a friend.
Parsed<std::optional<search::Level>> parse_opponent(std::string_view text) {
  if (text == "friend") return std::nullopt;
  return search::parse_level(text).map([](search::Level level) { return std::optional(level); });
}

/// Returns false if the input ended first.
bool new_game(LineInput& input) {
  for (int number = 1; const std::string_view name : Ruleset::preset_names) {
    cli::print_line(
        fmt::format("  {}  {:<14}{}", number++, name, Ruleset::parse(name)->describe()));
  }
  cli::print_line(opening_rules_text());
  const auto rules = ask(input, "Game", "1", parse_game);
  if (!rules) return false;
  const auto suggested = suggested_level(*rules);
  for (const search::Level level : search::numbered_levels) {
    cli::print_line(fmt::format("{:>4}  {}{}", to_string(level), level_text(level, *rules),
                                level == suggested ? " (a close match for you)" : ""));
  }
  const auto level = ask(input, fmt::format("Opponent ({}; or friend)", search::level_forms),
                         "classic", parse_opponent);
  if (!level) return false;
  const Plan plan = plan_to_play({.settings = {.rules = *rules}, .level = *level});
  return run_line_mode(plan, input, {}) == cli::exit_done;
}

/// Returns false if the input ended first.
bool resume(LineInput& input) {
  const std::vector<Resumable> all = resumables();
  if (all.empty()) {
    cli::print_line("You have no unfinished game.");
    return true;
  }
  for (int number = 1; const Resumable& each : all) {
    cli::print_line(fmt::format("  {}  {} ({})", number++, each.what, each.where));
  }
  const auto number = ask(input, "Game", "1", [&all](std::string_view text) {
    return parse_integer(text, 1, std::ssize(all));
  });
  return number && run_line_mode(all.at(*number - 1).plan(), input, {}) == cli::exit_done;
}

void view_score() {
  const auto scores = local_scores();
  if (scores.empty()) cli::print_line("No games yet.");
  for (const auto& [rules, board] : scores) {
    cli::print_line(fmt::format("\n{}", rules.name()));
    for (const std::string& line : lay_out(grid_of(board))) cli::print_line(line);
  }
}

}  // namespace

int run_line_menu() {
  LineInput input;
  cli::print_line("inarow: tic-tac-toe and its larger relatives");
  while (true) {
    cli::print_line("\n  1  New game\n  2  View score\n  3  Quit");
    if (may_resume()) cli::print_line("  R  Resume an unfinished game");
    const MenuItem choice = ask(input, "Choose", "", parse_choice).value_or(MenuItem::quit);
    if (choice == MenuItem::quit) return cli::exit_done;
    if (choice == MenuItem::view_score) {
      view_score();
    } else if (!(choice == MenuItem::resume ? resume(input) : new_game(input))) {
      return cli::exit_failed;
    }
  }
}

}  // namespace inarow::client
