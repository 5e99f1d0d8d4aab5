#pragma once

#include "server/core/game/games.hpp"

namespace inarow::server {

/// What the parts of the core that stand above the games all work with. Each derives from it.
struct CorePart {
  const Limits& limits_;
  Environment& environment_;
  Quotas& quotas_;
  Roster& roster_;
  Games& games_;
  Effects& effects_;
};

}  // namespace inarow::server
