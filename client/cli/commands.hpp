#pragma once

#include "common/cli/command_line.hpp"

/// The commands of `inarow`, but for those in client/match.
namespace inarow::client {

/// The menu, `play`, `host`, `join` and `watch`.
void add_play_commands(cli::Command& program);

void add_web_command(cli::Command& program);

/// `review`, `replay` and `learn`.
void add_study_commands(cli::Command& program);

/// `games` and `history`.
void add_own_games_commands(cli::Command& program);

/// `scores` and `export`.
void add_record_commands(cli::Command& program);

/// `inarow judge`: says who has won each game of a file.
void add_judge_command(cli::Command& program);

/// `login` and `password`.
void add_sign_in_commands(cli::Command& program);

/// `devices` and `account`.
void add_account_commands(cli::Command& program);

void add_token_command(cli::Command& program);

}  // namespace inarow::client
