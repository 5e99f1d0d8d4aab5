#pragma once

#include <cstddef>

#include "server/model/effects.hpp"

namespace inarow::server {

/// Argon2id's. The usual one is the least that OWASP recommends. A hash holds its own cost, so this
/// can be raised.
struct HashCost {
  unsigned passes = 2;
  std::size_t bytes = 19 << 20;
};

/// Answers a query that has a `password`. It is slow on purpose, and so not for the game thread.
Answer check_password(Query query, HashCost cost = {});

}  // namespace inarow::server
