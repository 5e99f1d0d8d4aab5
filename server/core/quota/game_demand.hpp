#pragma once

#include "common/protocol/thinking_load.hpp"
#include "server/core/quota/resources.hpp"

namespace inarow::server {

/// What one player holds with a seat in such a game, or while they wait for one.
inline Demand demand_of(const Settings& game, bool against_house = false) {
  Demand demand;
  demand.add(Held::games);
  if (game.clock.slow()) demand.add(Held::slow_games);
  if (against_house) demand.add(Held::computer_games).add(Held::computer_time, thinking_load(game));
  return demand;
}

}  // namespace inarow::server
