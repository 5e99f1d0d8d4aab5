#pragma once

#include "server/core/game/games.hpp"

namespace inarow::server {

/// The private base of those parts of the core that are built on its games.
struct CorePart : Services {
  Games& games_;
};

}  // namespace inarow::server
