#pragma once

#include <filesystem>

#include "bot/play/bot_options.hpp"

/// The bots of `inarow-bot play`. They play until they are done or a signal comes, and both
/// functions return whether each played on to then. With `finish_games`, and for SIGTERM in a
/// ladder, a first signal lets the games in play end.
namespace inarow::bot {

/// With `json` it prints each event, and otherwise a line for each game.
bool play_one(const BotOptions& options, bool finish_games, bool json);

/// Enters each submission of `folder` into the tournament at the address of `options`. In a ladder
/// it follows the folder as entries come, change and go.
bool play_folder(const std::filesystem::path& folder, const BotOptions& options, bool finish_games);

}  // namespace inarow::bot
