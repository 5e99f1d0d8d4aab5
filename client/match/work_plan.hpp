#pragma once

#include <string>

#include "client/match/match_spec.hpp"

namespace inarow::client {

/// Sets the event's folder up without playing, for a program that hands its parts out to other
/// machines. Returns a `progress` event that also has all that such a program needs to know.
std::string plan_work(MatchSpec& spec, int games_a_part);

}  // namespace inarow::client
