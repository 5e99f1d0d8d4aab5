#pragma once

#include <cstddef>

#include "common/cli/command_line.hpp"
#include "common/rules/ruleset.hpp"

namespace inarow::bot {

/// `--game`, `--json` and FILE, for the commands that read positions.
void add_position_options(cli::Command& command, Ruleset& rules, std::string& path, bool& json);

/// `--memory` and `--threads`, for the commands that search.
void add_resource_options(cli::Command& command, std::size_t& memory_bytes, int& threads);

}  // namespace inarow::bot
