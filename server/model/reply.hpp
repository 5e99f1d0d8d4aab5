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

inline v1::SeekClosed seek_closed(SeekId seek, v1::Closure closure, const std::string& reason = {},
                                  v1::Cause cause = v1::CAUSE_UNSPECIFIED) {
  v1::SeekClosed closed;
  closed.set_seek_id(static_cast<std::uint64_t>(seek));
  closed.set_closure(closure);
  closed.set_reason(reason);
  closed.set_cause(cause);
  return closed;
}

inline std::optional<v1::ServerMessage> ok() {
  std::optional<v1::ServerMessage> reply(std::in_place);
  reply->mutable_ok();
  return reply;
}

/// For a request that has had its reply, or will get one later.
inline std::optional<v1::ServerMessage> later() { return std::nullopt; }

template <class Body>
auto as_reply(Body* (v1::ServerMessage::*field)()) {
  return [field](Body body) { return std::optional(reply_with(std::move(body), field)); };
}

}  // namespace inarow::server
