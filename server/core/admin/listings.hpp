#pragma once

#include "server/core/admin/administration.hpp"

/// The operator's lists. Each comes in parts, since the game thread makes it.
namespace inarow::server {

Report listing(const Administered& core, const order::ListPlayers& list);
Report listing(const Administered& core, const order::ListGames& list);
Report listing(const Administered& core, const order::ListBans& list);
Report listing(const Administered& core, const order::ListReports& list);
Report listing(const Administered& core, const order::ListActions& list);

}  // namespace inarow::server
