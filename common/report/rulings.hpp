#pragma once

#include <nlohmann/json_fwd.hpp>

#include <string>

#include "common/protocol/wire.hpp"

/// What an arbiter has decided, for people and for scripts.
namespace inarow {

/// "ann admitted bo: the train was late"
std::string ruling_text(const v1::Ruling& ruling);

/// Those of the `ruling` event and of the HTTP routes alike.
nlohmann::ordered_json ruling_fields(const v1::Ruling& ruling);

}  // namespace inarow
