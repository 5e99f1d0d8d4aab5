#pragma once

#include <span>

#include "common/protocol/wire.hpp"

namespace inarow::server {

inline constexpr int most_season_events = 100;

/// Adds up the standings of at least one tournament. They come in the order in which they were
/// made.
v1::Season season_of(std::span<const v1::Tournament> events);

}  // namespace inarow::server
