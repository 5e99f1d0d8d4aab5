#pragma once

#include "server/core/admin/administration.hpp"

namespace inarow::server {

/// Answers a request of moderation.proto that only a moderator may send. A `Moderate` gives the
/// same order as the operator would.
Refusable<v1::ServerMessage> serve_moderator(const Administered& core, const Account& asker,
                                             const v1::ClientMessage& request);

}  // namespace inarow::server
