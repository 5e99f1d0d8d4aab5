#pragma once

#include "common/cli/command_line.hpp"

namespace inarow::client {

void add_tournament_command(cli::Command& program);

}  // namespace inarow::client
