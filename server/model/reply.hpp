#pragma once

#include "common/protocol/wire.hpp"

namespace inarow::server {

/// The reply that has `body` in that field, or else the refusal.
template <class Body>
v1::ServerMessage reply_with(std::type_identity_t<Refusable<Body>> body,
                             Body* (v1::ServerMessage::*field)()) {
  v1::ServerMessage message;
  if (body) {
    *(message.*field)() = std::move(*body);
  } else {
    *message.mutable_error() = wire::write(body.error());
  }
  return message;
}

}  // namespace inarow::server
