#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "bot/search/solver/score.hpp"

/// The exact scores of Connect Four's early positions, which take the solver too long.
///
/// A book is a run of five-byte entries in the order of their keys: the key, high byte first, and
/// the score as a signed byte.
namespace inarow::search::book {

using Key = std::uint32_t;
using Scores = std::map<Key, Score>;

/// The most discs that a key can describe.
inline constexpr int most_plies = 12;

Ruleset rules();

/// The same for a position and its mirror image. None for other rules, or for too many discs.
std::optional<Key> key_of(const Game& game);

/// From the book that is built into the programs.
std::optional<Score> score_of(const Game& game);

std::string written(const Scores& scores);
Scores read(std::string_view bytes);

}  // namespace inarow::search::book
