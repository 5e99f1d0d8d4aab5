#pragma once

#include <memory>

#include "server/cli/arguments.hpp"

namespace inarow::server {

void add_backup_command(cli::Command& program, const std::shared_ptr<Arguments>& arguments);

}  // namespace inarow::server
