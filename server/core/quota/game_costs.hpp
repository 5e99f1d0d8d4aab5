#pragma once

#include "server/core/quota/quotas.hpp"

/// What a game takes of its players' quotas.
namespace inarow::server {

/// What one player holds with a seat in such a game, or while they wait for one.
Demand demand_of(const Settings& game, bool against_house = false);

/// Has the players' addresses pay half each for storing a game. A `quitter`, who gave it up, pays
/// for all of it, so that nobody can use up an opponent's quota by resigning game after game.
void charge_for(const FinishedGameRow& row, int new_scores, std::optional<Side> quitter,
                Quotas& quotas, Instant now);

}  // namespace inarow::server
