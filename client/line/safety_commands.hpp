#pragma once

#include "client/line/verb.hpp"

namespace inarow::client {

/// The words of line mode for blocks, reports and privacy.
void add_safety_commands(Verbs& verbs, Visit& visit, const PrintLine& say);

}  // namespace inarow::client
