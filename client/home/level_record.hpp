#pragma once

#include <optional>
#include <string>

#include "bot/search/levels/scale.hpp"

/// The user's latest results against the computer, for each ruleset.
namespace inarow::client {

void remember_result(const Ruleset& rules, search::GameAgainst game);

/// None until there have been a few games.
std::optional<search::Level> suggested_level(const Ruleset& rules);

/// "rated 1150; sees most forks coming"
std::string level_text(search::Level level, const Ruleset& rules);

}  // namespace inarow::client
