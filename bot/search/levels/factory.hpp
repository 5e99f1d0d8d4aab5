#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "bot/search/interface/player.hpp"

namespace inarow::search {

/// What `parse_level` takes, for help and errors.
inline constexpr std::string_view level_forms = "1 to 10, random, easy, classic, hard or max";

Parsed<Level> parse_level(std::string_view text);
std::string_view to_string(Level level);

/// The numbered ones, and then the named.
std::vector<Level> all_levels();

/// The settings of its search without gravity that may be changed.
std::vector<std::string_view> options_of(Level level);

std::unique_ptr<Player> make_player(const PlayerOptions& options);

}  // namespace inarow::search
