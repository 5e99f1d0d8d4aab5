#pragma once

#include <optional>
#include <string>

#include "tests/sim/machine.hpp"

namespace inarow::sim {

/// Half a minute of play among faults, then calm until all is over, then everyone leaves. Returns
/// the promise that was broken, if one was. Two `servers` share their database, by a lease.
std::optional<std::string> simulate(std::uint64_t seed, Coverage& coverage,
                                    PlantedBug bug = PlantedBug::none, int servers = 1);

/// The same for three weeks of slow games and series, whose players drop in for seconds at a time.
std::optional<std::string> simulate_weeks(std::uint64_t seed, Coverage& coverage,
                                          PlantedBug bug = PlantedBug::none);

}  // namespace inarow::sim
