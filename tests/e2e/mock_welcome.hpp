#pragma once

#include "common/protocol/abilities.hpp"
#include "inarow/v1/server.pb.h"

namespace inarow::test {

/// The least that a test in the server's part must say, not to be taken for one that is too old.
inline v1::ServerMessage mock_welcome() {
  v1::ServerMessage message;
  message.mutable_welcome()->set_version("0.2.0");
  *message.mutable_welcome()->mutable_abilities() = Abilities::all().write();
  return message;
}

}  // namespace inarow::test
