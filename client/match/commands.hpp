#pragma once

#include "common/cli/command_line.hpp"

/// The commands for events among bots on this machine, and for those on a server.
namespace inarow::client {

void add_match_command(cli::Command& program);

void add_tune_command(cli::Command& program);

void add_merge_command(cli::Command& program);

void add_openings_command(cli::Command& program);

void add_check_command(cli::Command& program);

void add_tournament_command(cli::Command& program);

void add_season_command(cli::Command& program);

}  // namespace inarow::client
