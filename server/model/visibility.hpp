#pragma once

#include "common/protocol/abilities.hpp"
#include "common/protocol/wire.hpp"

namespace inarow::server {

/// A client is never shown a game with a rule or a clock that it would misread. Every reply passes
/// through here, so whoever makes one need not ask: such games are left out of its lists, and a
/// reply that is about one becomes a refusal.
void hide_unknown_games(const Abilities& reader, v1::ServerMessage& reply);

}  // namespace inarow::server
