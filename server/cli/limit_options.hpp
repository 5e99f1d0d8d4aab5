#pragma once

#include "server/cli/setting.hpp"
#include "server/model/limits.hpp"

namespace inarow::server {

/// Gives each limit a setting, whose help shows the value that `limits` has now as the default.
void add_limit_options(SettingList& settings, Limits& limits);

}  // namespace inarow::server
