#include "client/cli/commands.hpp"
#include "client/match/commands.hpp"

namespace {

void describe(inarow::cli::Command& program) {
  inarow::client::add_play_commands(program);
  inarow::client::add_own_games_commands(program);
  inarow::client::add_web_command(program);
  inarow::client::add_match_command(program);
  inarow::client::add_tune_command(program);
  inarow::client::add_merge_command(program);
  inarow::client::add_openings_command(program);
  inarow::client::add_check_command(program);
  inarow::client::add_tournament_command(program);
  inarow::client::add_season_command(program);
  inarow::client::add_study_commands(program);
  inarow::client::add_record_commands(program);
  inarow::client::add_sign_in_commands(program);
  inarow::client::add_account_commands(program);
  inarow::client::add_token_command(program);
  inarow::client::add_judge_command(program);
}

}  // namespace

int main(int argc, char** argv) {
  return inarow::cli::run(
      {"inarow", "Tic-tac-toe and its larger relatives. With no command, it opens the menu.",
       "inarow play --game connect4"},
      argc, argv, describe);
}
