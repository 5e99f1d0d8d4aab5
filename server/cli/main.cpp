#include "common/cli/command_line.hpp"
#include "server/cli/commands.hpp"

int main(int argc, char** argv) {
  return inarow::cli::run({"inarow-server", "Serves games of k in a row, and keeps the scores.",
                           "inarow-server --listen tls://0.0.0.0:7878 --data ./games"},
                          argc, argv, [](inarow::cli::Command& program) {
                            const auto arguments = std::make_shared<inarow::server::Arguments>();
                            inarow::server::add_serve_command(program, arguments);
                            inarow::server::add_backup_command(program, arguments);
                            inarow::server::add_copy_command(program);
                            inarow::server::add_admin_command(program, arguments);
                          });
}
