#pragma once

#include "inarow/v1/server.pb.h"

namespace inarow {

/// Bounds every text in `message` and strips it of control characters. It is done once, on receipt,
/// so that nothing further in can pass a server's escape sequence to a terminal or a log.
void sanitise(v1::ServerMessage& message);

}  // namespace inarow
