#pragma once

#include <map>
#include <string>

#include "tests/sim/events.hpp"

/// The rules of tournament.proto once more, applied to the stored games and rulings. It shares no
/// code with server/model/tournament, so that a mistake there is not made here too.
namespace inarow::sim {

using PlayersByName = std::map<std::string, server::PlayerId>;

void check_report(const v1::Tournament& report, const Event& event, const PlayersByName& players);
void check_season(const v1::Season& season, const Events& events, const PlayersByName& players);

}  // namespace inarow::sim
