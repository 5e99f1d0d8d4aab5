#pragma once

#include "server/core/accounts/roster.hpp"

namespace inarow::server {

/// What every part of the core above the roster works with. Each has it as a private base.
struct Services {
  const Limits& limits_;
  Environment& environment_;
  Quotas& quotas_;
  Roster& roster_;
  Effects& effects_;
};

}  // namespace inarow::server
