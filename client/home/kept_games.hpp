#pragma once

#include <filesystem>
#include <vector>

#include "common/protocol/wire.hpp"

/// The user's finished games from other people's servers, a file each. A friend's server is gone
/// when the friend goes home.
namespace inarow::client {

/// Returns whether it is new here. A void game, or one that cannot be replayed, is not kept.
Parsed<bool> keep_game(const v1::Game& game);

/// In the order that they ended.
std::vector<std::filesystem::path> kept_game_files();
/// Throws if the file is damaged.
v1::Game read_kept_game(const std::filesystem::path& file);

/// Writes the game's record into the working folder, and returns the file's name.
Parsed<std::string> save_record(const v1::Game& game);

}  // namespace inarow::client
