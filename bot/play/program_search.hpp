#pragma once

#include <filesystem>

#include "bot/play/entrant_files.hpp"

namespace inarow::bot {

/// Whether there is a program at or below `root`, other than tests and libraries.
bool has_own_program(const std::filesystem::path& root);

/// Gives `entrant` the home and the command of the only program at or below `root`, or says why
/// there is none.
Parsed<void> find_program(const std::filesystem::path& root, Entrant& entrant);

/// How it is run, for people to read.
std::string command_text(const Entrant& entrant);

}  // namespace inarow::bot
