#pragma once

#include "common/cli/command_line.hpp"

/// The commands of `inarow-bot`.
namespace inarow::bot {

void add_play_command(cli::Command& program);

/// `inarow-bot house`: a server's computer.
void add_house_command(cli::Command& program);

/// `inarow-bot engine`: plays over standard input and output.
void add_engine_command(cli::Command& program);

/// `inarow-bot solve`: the exact value of each position read.
void add_solve_command(cli::Command& program);

/// `inarow-bot analyse`: the best few moves of each position read.
void add_analyse_command(cli::Command& program);

/// `inarow-bot load`: measures a server.
void add_load_command(cli::Command& program);

}  // namespace inarow::bot
