#pragma once

#include <map>
#include <string>

#include "client/match/game_log.hpp"
#include "client/match/standings.hpp"

namespace inarow::client {

/// The text of `standings.csv`. `obstacles` says, by name, why an entrant could not start.
std::string marks_csv(const v1::Tournament& tournament, const GameLog& log,
                      const Originals& originals,
                      const std::map<std::string, std::string>& obstacles);

}  // namespace inarow::client
