#pragma once

#include <functional>

#include "server/core/lobby/matchmaker.hpp"
#include "server/core/tournament/director.hpp"
#include "server/model/orders.hpp"

namespace inarow::server {

/// All that the operator's orders reach.
struct Administered {
  Quotas& quotas;
  Roster& roster;
  Games& games;
  Matchmaker& matchmaker;
  Director& director;
  Effects& effects;
  /// Says goodbye to a connection, and makes the core forget it.
  std::function<void(ConnectionId, Refusal)> send_away;
  Instant now;
};

/// An order that fails has changed nothing.
Parsed<Report> carry_out(const Order& order, const Administered& core);

}  // namespace inarow::server
