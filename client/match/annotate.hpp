#pragma once

#include <filesystem>

#include "common/protocol/wire.hpp"

/// What the page shows of a match's game that is in its `folder`, and not in its database.
namespace inarow::client {

/// The programs' scores and comments.
void add_notes(v1::Game& game, const std::filesystem::path& folder);

/// Why the loser's program forfeited, if it did.
void add_fault(v1::Game& game, const std::filesystem::path& folder);

}  // namespace inarow::client
