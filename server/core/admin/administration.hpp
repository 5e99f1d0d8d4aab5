#pragma once

#include <functional>

#include "server/core/lobby/matchmaker.hpp"
#include "server/core/moderation/action_log.hpp"
#include "server/core/moderation/reports.hpp"
#include "server/core/moderation/sanctions.hpp"
#include "server/core/site.hpp"
#include "server/core/tournament/director.hpp"
#include "server/model/orders.hpp"

namespace inarow::server {

/// All that an order, or a request about an account, can reach.
struct Administered {
  Quotas& quotas;
  Roster& roster;
  Games& games;
  Matchmaker& matchmaker;
  Director& director;
  Reports& reports;
  Sanctions& sanctions;
  ActionLog& log;
  Site& site;
  Environment& environment;
  Effects& effects;
  /// Says goodbye to a connection, and makes the core forget it.
  std::function<void(ConnectionId, Refusal)> send_away;
  Instant now;
};

/// An order that fails has changed nothing. One that succeeds is logged, as the operator's unless
/// there is a `moderator`.
Parsed<Report> carry_out(const Order& order, const Administered& core,
                         std::optional<PlayerId> moderator = std::nullopt);

}  // namespace inarow::server
