#pragma once

#include <filesystem>

#include "client/match/match_files.hpp"
#include "server/store/archive.hpp"

namespace inarow::client {

/// Writes `feedback/NAME.txt` in a match's folder for each submission. It leaves a file that is up
/// to date, or is not ours.
void write_feedback(const std::filesystem::path& folder, server::Archive& archive,
                    const v1::Tournament& tournament, const EntryNotes& notes);

}  // namespace inarow::client
