#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "bot/play/entrant.hpp"
#include "common/process/command.hpp"

namespace inarow::bot {

using Paths = std::vector<std::filesystem::path>;

/// What systems, editors and interpreters leave beside people's files.
bool is_litter(const std::filesystem::path& path);

/// A link is never followed: one in a submission could lead to any file of ours.
std::filesystem::file_type type_of(const std::filesystem::path& path);

/// In order, and without litter.
Paths listing_of(const std::filesystem::path& folder, std::error_code& error);

/// The plain files at or below `root`, in order and without litter.
Paths files_under(const std::filesystem::path& root);

/// What runs such a file. Empty for one that runs by itself, or not at all.
Words interpreter_of(const std::filesystem::path& file);

/// By its name or its bytes, since a download loses the leave to execute it.
bool is_program(const std::filesystem::path& file);

/// The files and folders that it consists of: a submission's own, or all that a command names, as
/// they were typed.
Paths parts_of(const Entrant& entrant);

/// Which of the files that a command names are taken for the entrant. All of a submission's are.
enum class Reach : std::uint8_t {
  /// Those that `is_program` knows, which are all that a match folder of schema 4 has counted.
  known_programs,
  /// And its script in any language, but no data, which the program itself may write.
  code,
  /// What two machines must agree on: the program, even on PATH, and all but its `.log` files. An
  /// installed interpreter is left out.
  inputs,
};

/// A few characters that change with the bytes of those files, wherever they lie. Empty for an
/// entrant that has none.
std::string version_of(const Entrant& entrant, Reach reach = Reach::code);

/// Changes when a file at or below `roots` may have, and reads none.
std::string stamp_of(const Paths& roots);
/// Changes when `version_of` may have.
std::string stamp_of(const Entrant& entrant);

}  // namespace inarow::bot
