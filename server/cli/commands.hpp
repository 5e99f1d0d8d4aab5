#pragma once

#include <memory>

#include "server/cli/arguments.hpp"

/// The commands of `inarow-server`.
namespace inarow::server {

/// Makes `program` serve games until it is told to stop.
void add_serve_command(cli::Command& program, const std::shared_ptr<Arguments>& arguments);

void add_admin_command(cli::Command& program, const std::shared_ptr<Arguments>& arguments);

void add_backup_command(cli::Command& program, const std::shared_ptr<Arguments>& arguments);

void add_copy_command(cli::Command& program);

}  // namespace inarow::server
