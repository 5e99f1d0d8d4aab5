#include "client/match/match_spec.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <set>
#include <thread>

#include "common/identity/name.hpp"
#include "server/model/tournament/plan.hpp"

namespace inarow::client {
namespace {

using Kind = bot::Entrant::Kind;

/// A level goes by its own name, and a program by its file: `python3 bots/toe.py` is `toe`.
std::string natural_name(const bot::Entrant& entrant) {
  if (entrant.kind == Kind::level) return std::string(search::to_string(entrant.level));
  const auto is_file = [](const std::string& word) {
    std::error_code ignored;
    return std::filesystem::is_regular_file(word, ignored);
  };
  const auto& words = entrant.command;
  const auto script = std::find_if(words.begin() + 1, words.end(), is_file);
  const bool interpreted = script != words.end() && entrant.kind == Kind::json;
  std::string stem = std::filesystem::path(interpreted ? *script : words.front()).stem().string();
  constexpr std::string_view gomocup_prefix = "pbrain-";
  if (stem.starts_with(gomocup_prefix)) stem.erase(0, gomocup_prefix.size());
  for (char& c : stem) c = is_letter(c) || is_digit(c) || c == '_' ? c : '-';
  return stem.empty() ? "engine" : stem.substr(0, Name::max_characters - 4);
}

Parsed<void> name_entrants(std::vector<bot::Entrant>& entrants) {
  std::set<std::string> keys;
  const auto claim = [&keys](const std::string& name) {
    return keys.insert(Name::parse(name).value().key).second;
  };
  for (bot::Entrant& entrant : entrants) {
    if (entrant.name.empty()) continue;
    entrant.name = Name::parse(entrant.name).value().text;
    if (!claim(entrant.name)) return failure("two entrants are called " + entrant.name);
  }
  for (bot::Entrant& entrant : entrants) {
    if (!entrant.name.empty()) continue;
    const std::string stem = entrant.name = natural_name(entrant);
    for (int number = 2; !claim(entrant.name); ++number) {
      entrant.name = fmt::format("{}-{}", stem, number);
    }
  }
  return {};
}

/// A game keeps one core busy, and the runner and its server need one too.
int games_the_cores_can_carry() {
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()) - 1);
}

}  // namespace

TournamentDefaults match_defaults() {
  return {{.per_move = std::chrono::seconds{1}}, 20, "the cores, less one"};
}

Parsed<void> complete(MatchSpec& spec) {
  if (spec.entrants.size() < 2) {
    return failure("a match needs two entrants or more, as in: inarow match classic max");
  }
  if (auto named = name_entrants(spec.entrants); !named) return named;
  for (const bot::Entrant& entrant : spec.entrants) {
    if (auto able = bot::check_can_play(entrant, spec.rules()); !able) return able;
  }
  // The limits of a hosted server guard it from strangers. Here the owner sets the size.
  spec.limits.entrants = 256;
  spec.limits.tournament_games = 10'000'000;
  spec.limits.games = 4096;
  spec.limits.queue_bytes = 64 << 20;
  spec.limits.restart_grace = std::chrono::minutes{2};

  spec.plan = plan_of(spec.arguments, match_defaults(), static_cast<int>(spec.entrants.size()));
  const bool all_remote = std::ranges::all_of(
      spec.entrants, [](const bot::Entrant& entrant) { return entrant.kind == Kind::remote; });
  if (!spec.arguments.concurrency && !all_remote) {
    spec.plan.set_concurrency(games_the_cores_can_carry());
  }
  const auto plan = server::checked_plan(spec.plan, spec.limits);
  if (!plan) return failure(plan.error().reason);
  spec.plan = *plan;
  return {};
}

}  // namespace inarow::client
