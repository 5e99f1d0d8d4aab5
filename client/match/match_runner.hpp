#pragma once

#include "client/match/match_spec.hpp"

namespace inarow::client {

/// Plays the event, or what is left of it, on a server of its own, and prints the results. Returns
/// the exit status.
int run_match(MatchSpec& spec);

}  // namespace inarow::client
