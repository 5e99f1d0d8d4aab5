#pragma once

#include <filesystem>

#include "server/cli/setting.hpp"

namespace inarow::server {

/// Gives each value in the TOML file at `path` to the setting of that name. Throws at the first
/// mistake, with the file and the line.
void read_config_file(const std::filesystem::path& path, const SettingList& settings);

}  // namespace inarow::server
