#pragma once

#include <optional>
#include <string_view>

#include "inarow/v1/server.pb.h"

namespace inarow {

/// A value in `message` that only a later version knows, in words for the user: "a game's result".
std::optional<std::string_view> novelty_in(const v1::ServerMessage& message);

}  // namespace inarow
