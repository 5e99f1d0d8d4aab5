#pragma once

#include <span>
#include <string_view>

#include "bot/search/interface/player.hpp"

/// Where each level stands. The figures come from `bench-scale`: see docs/reference/figures.md.
namespace inarow::search {

/// The skill that gives one of the levels 1 to 9 its place under these rules.
double skill_of(Level level, const Ruleset& rules);

/// On the Elo scale, from games between the levels at the preset that is most like `rules`.
int rating_of(Level level, const Ruleset& rules);

/// The skill to the nearest whole step, and one above the top for full strength. The named levels
/// below `max` have none.
std::optional<int> rounded_skill_of(Level level, const Ruleset& rules);

/// "often misses a diagonal"
std::string_view manner_of(Level level, const Ruleset& rules);

/// The latest so many: earlier ones say little of somebody who is learning.
inline constexpr std::size_t games_that_count = 12;

struct GameAgainst {
  Level level;
  /// The person's: 0, 0.5 or 1.
  double score;
};

/// The numbered level that is the closest match for somebody with these results, oldest first.
/// None until there are a few.
std::optional<Level> close_match(std::span<const GameAgainst> games, const Ruleset& rules);

}  // namespace inarow::search
