#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "bot/play/entrant.hpp"
#include "server/store/archive.hpp"

namespace inarow::client {

/// Writes `feedback/NAME.txt` in a match's folder for each submission among `entrants`. It leaves
/// a file that is up to date, or is not ours. `obstacles` says by name why one could not start.
void write_feedback(const std::filesystem::path& folder, server::Archive& archive,
                    const v1::Tournament& tournament, const std::vector<bot::Entrant>& entrants,
                    const std::map<std::string, std::string>& obstacles);

}  // namespace inarow::client
