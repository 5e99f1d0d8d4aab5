#include "client/match/setups.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "bot/play/time_budget.hpp"
#include "client/match/match_spec.hpp"
#include "common/identity/name.hpp"
#include "common/text/unicode.hpp"

namespace inarow::client {
namespace {

Parsed<double> parse_scale(std::string_view text) {
  const auto scale = to_decimal(text);
  if (scale >= 0.01 && scale <= 100) return *scale;
  return failure(in_quotes(text) + " is not a number from 0.01 to 100");
}

Parsed<void> assign(std::string_view text, std::vector<bot::Entrant>& entrants) {
  const std::size_t dot = text.substr(0, text.find('=')).find('.');
  if (dot == std::string_view::npos) return failure("write NAME.KEY=VALUE, as in max.nodes=5000");
  const auto entrant =
      std::ranges::find(entrants, folded(text.substr(0, dot)),
                        [](const bot::Entrant& each) { return folded(each.name); });
  if (entrant == entrants.end()) {
    return failure(fmt::format("no entrant is called {}; the first is {}",
                               in_quotes(text.substr(0, dot)), entrants.front().name));
  }
  if (entrant->kind == bot::Entrant::Kind::remote)
    return failure("a remote entrant is set up where it runs, with inarow-bot play --set");
  return entrant->setup.set(text.substr(dot + 1)).and_then([&entrant] {
    return entrant->setup.check_for(*entrant);
  });
}

/// The server has one clock for all, and stores it with the games.
bool runner_keeps_clocks(const MatchSpec& spec) {
  return spec.setups.time_scale != 1 ||
         std::ranges::any_of(spec.entrants,
                             [](const bot::Entrant& each) { return each.setup.clock.has_value(); });
}

TimeControl clock_of_event(const MatchSpec& spec) { return wire::read(spec.plan.game())->clock; }

Millis times_scale(Millis time, double scale) {
  const Millis product{std::llround(static_cast<double>(time.count()) * scale)};
  return std::clamp(product, std::min(time, Millis{1}), TimeControl::longest_move);
}

std::string time_in_words(Millis time) {
  constexpr Millis minute = std::chrono::minutes{1};
  const bool in_minutes = time % minute == Millis::zero();
  const double count = static_cast<double>(time.count()) / (in_minutes ? 60'000 : 1000);
  return fmt::format("{:.10g} {}{}", count, in_minutes ? "minute" : "second",
                     count == 1 ? "" : "s");
}

std::string clock_in_words(const TimeControl& clock) {
  if (!clock.timed()) return "no clock";
  if (clock.per_move > Millis::zero()) return time_in_words(clock.per_move) + " for each move";
  std::string whole = time_in_words(clock.base) + " for the game";
  if (clock.increment == Millis::zero()) return whole;
  return fmt::format("{}, plus {} a move", whole, time_in_words(clock.increment));
}

}  // namespace

void SetupArguments::add_to(cli::Command& command) {
  command
      .option("--set", "NAME.KEY=VALUE",
              "For one entrant: clock, nodes, depth, threads, retries or option.ANYTHING",
              [this](std::string_view text) {
                assignments.emplace_back(text);
                return Parsed<void>();
              })
      .repeatable();
  command.option("--retries", "N", "Ask a json program again after so many bad answers a move [0]",
                 retries, cli::integer(0, bot::EntrantSetup::most_retries));
  command.option("--time-scale", "F", "Multiply every time limit, for a slower or faster machine",
                 time_scale, parse_scale);
  command.flag("--transcripts", transcripts, "Keep all that programs are told and say, in --out");
}

Parsed<void> assign_setups(MatchSpec& spec) {
  if (spec.setups.transcripts && spec.out.empty())
    return failure("--transcripts needs --out, the folder to keep them in");
  for (const std::string& text : std::exchange(spec.setups.assignments, {})) {
    if (const auto assigned = assign(text, spec.entrants); !assigned)
      return failure(fmt::format("--set {}: {}", printable(text, 60), assigned.error()));
  }
  for (bot::Entrant& entrant : spec.entrants) {
    if (entrant.kind == bot::Entrant::Kind::json && !entrant.setup.retries)
      entrant.setup.retries = spec.setups.retries;
    const bool has_options = !entrant.setup.options.empty() || !spec.parameters.empty();
    if (entrant.kind == bot::Entrant::Kind::level && has_options && spec.rules().gravity())
      return failure("our levels have options only for boards without gravity");
  }
  if (!runner_keeps_clocks(spec) || !spec.has_remote_entrant()) return {};
  return failure(
      "with a remote entrant all play on --clock: leave out own clocks and --time-scale");
}

Millis margin_for_server(const MatchSpec& spec) {
  return runner_keeps_clocks(spec) ? TimeControl::fullest : spec.limits.move_margin;
}

void set_up(bot::BotOptions& options, const bot::Entrant& entrant, const MatchSpec& spec) {
  options.setup = entrant.setup;
  options.repeatable = true;
  const double scale = spec.setups.time_scale;
  const TimeControl usual = clock_of_event(spec);
  if (!entrant.setup.clock.value_or(usual).timed()) {
    if (!entrant.setup.nodes && !entrant.setup.depth) {
      options.move_time = times_scale(bot::time_without_a_clock, scale);
    } else if (entrant.kind != bot::Entrant::Kind::level) {
      // Its own limit is to decide, but one that hangs must not stop the match.
      options.move_time = times_scale(std::chrono::minutes{1}, scale);
    }
  }
  if (!runner_keeps_clocks(spec)) return;
  for (const bot::Entrant& each : spec.entrants) {
    const auto [base, increment, per_move] = each.setup.clock.value_or(usual);
    options.clocks[each.name] = {times_scale(base, scale), times_scale(increment, scale),
                                 times_scale(per_move, scale)};
  }
  options.setup.clock = options.clocks.at(entrant.name);
  // These two allow for delays, which a faster machine need not have less of.
  options.margin = times_scale(spec.limits.move_margin, std::max(scale, 1.0));
  options.start_time = times_scale(options.start_time, std::max(scale, 1.0));
}

std::string clocks_in_words(const MatchSpec& spec) {
  std::string text = fmt::format("Each player has {}.", clock_in_words(clock_of_event(spec)));
  for (const bot::Entrant& each : spec.entrants) {
    if (each.setup.clock)
      text += fmt::format(" {} has {} instead.", each.name, clock_in_words(*each.setup.clock));
  }
  if (spec.setups.time_scale == 1) return text;
  return fmt::format("{} Here all times are multiplied by {}.", text, spec.setups.time_scale);
}

}  // namespace inarow::client
