#include <iostream>
#include <random>

#include "bot/engine/gomocup/serve.hpp"
#include "common/cli/command_line.hpp"

int main(int argc, char** argv) {
  using namespace inarow;
  const cli::About about{"pbrain-inarow", "Plays Gomoku by the Gomocup protocol",
                         R"(printf 'START 15\nTURN 7,7\nEND\n' | pbrain-inarow)"};
  return cli::run(about, argc, argv, [](cli::Command& program) {
    program.runs([] {
      return engine::serve_gomocup(std::cin, std::cout, {.seed = std::random_device{}()});
    });
  });
}
