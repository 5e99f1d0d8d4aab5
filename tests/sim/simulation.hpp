#pragma once

#include <optional>
#include <string>

#include "tests/sim/machine.hpp"

namespace inarow::sim {

/// Half a minute of play among faults, then calm until all is over, then everyone leaves. Returns
/// the promise that was broken, if one was. Two `servers` share their database, by a lease.
std::optional<std::string> simulate(std::uint64_t seed, Coverage& coverage,
                                    PlantedBug bug = PlantedBug::none, int servers = 1);

/// These seeds play Renju's opening rules, and the others play small boards.
constexpr bool is_for_renju_openings(std::uint64_t seed) { return seed % 8 == 3; }

/// These are a club's evening: a minute of little else than tournaments, among more players.
constexpr bool is_for_a_club(std::uint64_t seed) { return seed % 16 == 6; }

/// Counts what has become of the tournaments.
void count_events(const Events& events, World& world);

/// The name in the coverage for restarts at this step of an opening.
inline std::string restarts_at(const Game& game) {
  return "restarts in " + game.rules().name() + " with " + std::to_string(game.plies()) +
         " stones, to " + std::string(to_string(game.turn().step));
}

/// The same for three weeks of slow games and series, whose players drop in for seconds at a time.
std::optional<std::string> simulate_weeks(std::uint64_t seed, Coverage& coverage,
                                          PlantedBug bug = PlantedBug::none);

}  // namespace inarow::sim
