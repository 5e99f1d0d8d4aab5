#pragma once

#include <cstdint>
#include <random>
#include <string>
#include <string_view>

#include "bot/search/gomoku/settings.hpp"

namespace inarow::search::gomoku::tuning {

/// Games limited by nodes, so that other work on the machine cannot change their results.
struct Contest {
  Ruleset rules = *Ruleset::parse("gomoku");
  int games = 400;
  std::uint64_t nodes = 5000;
};

/// The default settings with changes such as `base_moves=4,razor_margin=200`.
Parsed<SearchSettings> parse_settings(std::string_view changes);

/// Plays `challenger` against the default settings, each opening from both sides, and gives its
/// score with a 95% interval.
std::string duel(const SearchSettings& challenger, const Contest& contest, std::mt19937_64& random);

/// Looks for better settings by simultaneous perturbation (SPSA): all are nudged at random, one way
/// for one side and the other way for the other, and then drift towards the winner's. The answer is
/// in the form that `parse_settings` reads.
std::string climb(const Contest& contest, std::mt19937_64& random);

}  // namespace inarow::search::gomoku::tuning
