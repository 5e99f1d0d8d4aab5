#pragma once

#include "common/cli/command_line.hpp"

/// `inarow match`, `inarow tournament` and `inarow season`.
namespace inarow::client {

void add_match_command(cli::Command& program);

void add_tournament_command(cli::Command& program);

void add_season_command(cli::Command& program);

}  // namespace inarow::client
