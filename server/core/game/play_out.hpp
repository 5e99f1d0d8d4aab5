#pragma once

#include "common/protocol/wire.hpp"
#include "server/model/limits.hpp"

namespace inarow::server {

/// The game that those moves make, for a client that has no rules of its own.
Refusable<v1::Game> play_out(const v1::PlayOut& request, const Limits& limits);

}  // namespace inarow::server
