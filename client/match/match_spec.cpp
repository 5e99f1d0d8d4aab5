#include "client/match/match_spec.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <limits>
#include <set>
#include <thread>

#include "bot/play/submissions.hpp"
#include "client/match/match_settings.hpp"
#include "common/identity/name.hpp"
#include "common/text/unicode.hpp"
#include "server/model/tournament/plan.hpp"

namespace inarow::client {
namespace {

using Kind = bot::Entrant::Kind;

/// A level goes by its own name, and a program by its file: `python3 bots/toe.py` is `toe`.
std::string natural_name(const bot::Entrant& entrant) {
  if (entrant.kind == Kind::level) return std::string(search::to_string(entrant.level));
  std::string stem = std::filesystem::path(entrant.command[program_word(entrant.command)]).stem();
  constexpr std::string_view gomocup_prefix = "pbrain-";
  if (stem.starts_with(gomocup_prefix)) stem.erase(0, gomocup_prefix.size());
  for (char& c : stem) c = is_letter(c) || is_digit(c) || c == '_' ? c : '-';
  return stem.empty() ? "engine" : stem.substr(0, Name::max_characters - 4);
}

Parsed<void> add_submissions(MatchSpec& spec) {
  const std::string& from = spec.sandbox_arguments.from;
  std::error_code absent;
  if (std::filesystem::equivalent(from, spec.out, absent)) {
    return failure("--out must be another folder than --from");
  }
  const auto earlier =
      MatchSettings::read(std::filesystem::path(spec.out) / MatchSettings::file_name);
  bot::Submissions found = bot::read_submissions(
      from, spec.out,
      earlier && !spec.out.empty() ? earlier->students_apart() : std::set<std::string>());
  if (!found.passed_over.empty()) cli::print_error(found.passed_over_text());
  if (found.entrants.empty())
    return failure("there is no program or subfolder in " + printable(from));
  spec.entrants.insert(spec.entrants.end(), found.entrants.begin(), found.entrants.end());
  spec.keep_going = true;
  return {};
}

Parsed<void> take_part(MatchSpec& spec) {
  if (spec.out.empty()) return failure("--shard needs an --out of its own, for inarow merge");
  if (spec.extend || spec.has_remote_entrant())
    return failure("--shard goes with neither --extend nor remote entrants");
  *spec.plan.mutable_part() = *spec.part;
  // The parts of an event must agree on it.
  spec.arguments.seed = spec.arguments.seed.value_or(0);
  return {};
}

/// A game keeps one core busy, and the runner and its server need one too.
int games_the_cores_can_carry() {
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()) - 1);
}

}  // namespace

void ReportOptions::add_to(cli::Command& command) {
  command
      .option("--require", "h1|no-forfeits|clean",
              "Exit with 3 unless the SPRT accepts H1; unless the first entrant forfeits nothing; "
              "unless nobody does, and at most a tenth of the games are repeats",
              [this](std::string_view text) -> Parsed<void> {
                const std::string word = ascii_lower(text);
                if (word != "h1" && word != "no-forfeits" && word != "clean")
                  return failure(in_quotes(text) + " is not h1, no-forfeits or clean");
                (word == "h1"      ? require_h1
                 : word == "clean" ? require_clean
                                   : require_no_forfeits) = true;
                return {};
              })
      .repeatable();
  command.flag("--json", json, "Print each event as a line of JSON");
}

TournamentDefaults match_defaults() {
  return {{.per_move = std::chrono::seconds{1}}, 20, "the cores, less one"};
}

bool MatchSpec::has_remote_entrant() const {
  return std::ranges::count(entrants, Kind::remote, &bot::Entrant::kind) > 0;
}

Parsed<void> name_entrants(std::vector<bot::Entrant>& entrants) {
  std::set<std::string> keys;
  const auto claim = [&keys](const std::string& name) {
    return keys.insert(Name::parse(name).value().key).second;
  };
  const auto is_typed_name = [](const bot::Entrant& entrant) {
    return !entrant.name.empty() && entrant.original.empty();
  };
  for (bot::Entrant& entrant : entrants) {
    if (!is_typed_name(entrant)) continue;
    entrant.name = Name::parse(entrant.name).value().text;
    if (!claim(entrant.name)) return failure("two entrants are called " + entrant.name);
  }
  for (bot::Entrant& entrant : entrants) {
    if (is_typed_name(entrant)) continue;
    if (entrant.name.empty()) entrant.name = natural_name(entrant);
    const std::string stem = printable(entrant.name, Name::max_characters - 4);
    for (int number = 2; !claim(entrant.name); ++number) {
      entrant.name = fmt::format("{}-{}", stem, number);
    }
  }
  return {};
}

Parsed<void> complete(MatchSpec& spec) {
  if (auto sound = spec.sandbox_arguments.check(); !sound) return sound;
  if (!spec.sandbox_arguments.from.empty()) {
    if (auto added = add_submissions(spec); !added) return added;
  }
  if (spec.entrants.size() < 2) {
    return failure("a match needs two entrants or more, as in: inarow match classic max");
  }
  if (auto named = name_entrants(spec.entrants); !named) return named;
  for (bot::Entrant& entrant : spec.entrants) {
    if (!entrant.original.empty()) bot::excuse_from(spec.rules(), entrant);
    if (auto able = bot::check_can_play(entrant, spec.rules()); !able) return able;
  }
  if (auto assigned = assign_setups(spec); !assigned) return assigned;
  // The limits of a hosted server guard it from strangers. Here the owner sets the size.
  spec.limits.entrants = 256;
  spec.limits.tournament_games = 10'000'000;
  spec.limits.games = 4096;
  // The match itself bounds what its remote entrants can hold and store.
  spec.limits.games_per_address = spec.limits.games * spec.limits.entrants;
  spec.limits.stored_kilobytes.period = std::chrono::seconds{1};
  spec.limits.queue_bytes = 64 << 20;
  spec.limits.abort_own_games = true;
  spec.limits.first_move_time = spec.limits.untimed_move_time;
  spec.limits.restart_grace = std::chrono::minutes{2};

  spec.plan = plan_of(spec.arguments, match_defaults(), static_cast<int>(spec.entrants.size()));
  if (spec.plan.format() == v1::FORMAT_ARENA) {
    return failure(
        "an arena is for those who come and go, so it runs on a server: see inarow tournament "
        "create");
  }
  if (spec.arguments.rounds > 0 && !spec.arguments.format && spec.entrants.size() == 2)
    cli::print_error("--rounds makes this a Swiss. The length of a match is --games.");
  const bool all_remote = std::ranges::all_of(
      spec.entrants, [](const bot::Entrant& entrant) { return entrant.kind == Kind::remote; });
  if (!spec.arguments.concurrency && !all_remote) {
    spec.plan.set_concurrency(games_the_cores_can_carry());
  }
  if (spec.part) {
    if (auto taken = take_part(spec); !taken) return taken;
  }
  spec.report.feedback = !spec.out.empty() && !spec.part;
  if (spec.report.require_h1 && (!spec.plan.has_sprt() || spec.part))
    return failure("--require h1 needs an --sprt. With --shard, give it to inarow merge");
  const auto plan = server::checked_plan(spec.plan, spec.limits);
  if (!plan) return failure(plan.error().reason);
  spec.plan = *plan;
  if (is_ladder(*plan)) {
    return failure("a ladder has no end, so it runs on a server: see inarow tournament create");
  }
  if (spec.extend && (spec.out.empty() || plan->format() == v1::FORMAT_SWISS ||
                      plan->format() == v1::FORMAT_KNOCKOUT)) {
    return failure("--extend needs the --out of a match, a round robin or a gauntlet");
  }
  // A program here is absent only until its games come up.
  if (!spec.has_remote_entrant())
    spec.plan.set_no_show_ms(std::numeric_limits<std::uint32_t>::max());
  spec.sandbox = spec.sandbox_arguments.make(spec.out);
  return {};
}

}  // namespace inarow::client
