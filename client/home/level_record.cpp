#include "client/home/level_record.hpp"

#include <fmt/format.h>

#include <sstream>
#include <vector>

#include "bot/search/levels/factory.hpp"
#include "client/home/choices.hpp"

namespace inarow::client {
namespace {

std::string results_key(const Ruleset& rules) { return "levels " + rules.name(); }

/// Oldest first. They are kept as `classic 1 4 0.5`.
std::vector<search::GameAgainst> results_in(const Ruleset& rules) {
  std::vector<search::GameAgainst> games;
  std::istringstream words(recall(results_key(rules)));
  std::string name;
  for (double score = 0; words >> name >> score;) {
    if (const auto level = search::parse_level(name)) games.push_back({*level, score});
  }
  return games;
}

}  // namespace

void remember_result(const Ruleset& rules, search::GameAgainst game) {
  std::vector<search::GameAgainst> games = results_in(rules);
  games.push_back(game);
  if (games.size() > search::games_that_count) games.erase(games.begin());
  std::string text;
  for (const auto& [level, score] : games) text += fmt::format("{} {} ", to_string(level), score);
  remember(results_key(rules), text);
}

std::optional<search::Level> suggested_level(const Ruleset& rules) {
  return close_match(results_in(rules), rules);
}

std::string level_text(search::Level level, const Ruleset& rules) {
  return fmt::format("rated {}; {}", rating_of(level, rules), manner_of(level, rules));
}

}  // namespace inarow::client
