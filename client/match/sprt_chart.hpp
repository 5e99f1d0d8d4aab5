#pragma once

#include <span>
#include <string>

#include "client/match/game_log.hpp"
#include "common/rating/sprt.hpp"

/// How a test's log-likelihood ratio has gone, between its two bounds.
namespace inarow::client {

/// In at most `width` characters, each a bar.
std::string sprt_sparkline(const Sprt& sprt, std::span<const GameLog::Pair> pairs, int width);

std::string sprt_svg(const Sprt& sprt, std::span<const GameLog::Pair> pairs);

}  // namespace inarow::client
