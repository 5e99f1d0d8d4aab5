#pragma once

#include "server/core/core_part.hpp"
#include "server/core/site.hpp"

namespace inarow::server {

/// The rows of the tournament that `from` asks for, if there may be such a one. Nothing is stored.
Refusable<StoredTournament> draw_up(const CorePart& core, const Connection& from,
                                    const v1::CreateTournament& request, const Site& site,
                                    const Precedents& precedents);

/// What they add to the database, in kilobytes.
double stored_size_of(const StoredTournament& tournament);

}  // namespace inarow::server
