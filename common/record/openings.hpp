#pragma once

#include <cstdint>
#include <functional>
#include <istream>
#include <span>
#include <string>
#include <vector>

#include "common/record/read_game.hpp"

/// Positions to start games from. No two in a list are the same, however the board is turned or
/// mirrored, and none is over.
namespace inarow {

using Opening = std::vector<Cell>;

struct OpeningFile {
  std::vector<Opening> openings;
  /// How many were left out for being the same as an earlier one.
  int repeats = 0;
};

/// Reads Gomocup's offsets from the centre, or else anything that GameReader takes.
Read<OpeningFile> read_openings(std::istream& stream, const Ruleset& rules);

/// Up to `count`, of `plies` moves near the centre, that leave no win in one move. A seed gives the
/// same ones on every system. If `will_do` is given, they are those that it accepts.
std::vector<Opening> random_openings(const Ruleset& rules, int plies, int count, std::uint64_t seed,
                                     const std::function<bool(const Game&)>& will_do = {});

/// As `read_openings` reads it: "h8 i9 j8".
std::string opening_line(std::span<const Cell> opening, const Ruleset& rules);

}  // namespace inarow
