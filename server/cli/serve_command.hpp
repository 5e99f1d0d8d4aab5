#pragma once

#include <memory>

#include "server/cli/arguments.hpp"

namespace inarow::server {

/// Makes `program` serve games until it is told to stop.
void add_serve_command(cli::Command& program, const std::shared_ptr<Arguments>& arguments);

}  // namespace inarow::server
