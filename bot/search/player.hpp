#pragma once

#include <memory>
#include <string_view>

#include "bot/search/interface/player.hpp"

namespace inarow::search {

Parsed<Level> parse_level(std::string_view text);
std::string_view to_string(Level level);

std::unique_ptr<Player> make_player(const PlayerOptions& options);

}  // namespace inarow::search
