#pragma once

#include <filesystem>

#include "bot/play/network_bot.hpp"

namespace inarow::bot {

/// Enters each submission of `folder` into the tournament at the address of `options`, and plays
/// until that ends or a signal comes. In a ladder it follows the folder as entries come, change and
/// go. Returns whether every entry played on to then.
bool play_folder(const std::filesystem::path& folder, const BotOptions& options, bool finish_games);

}  // namespace inarow::bot
