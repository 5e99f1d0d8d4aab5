#include "bot/cli/commands.hpp"

int main(int argc, char** argv) {
  using namespace inarow;
  const cli::About about{"inarow-bot", "Plays and solves k-in-a-row games",
                         "echo 'b2 a2' | inarow-bot solve"};
  return cli::run(about, argc, argv, [](cli::Command& program) {
    bot::add_play_command(program);
    bot::add_house_command(program);
    bot::add_solve_command(program);
    bot::add_analyse_command(program);
    bot::add_engine_command(program);
    bot::add_load_command(program);
  });
}
