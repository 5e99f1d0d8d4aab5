#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "bot/play/entrant.hpp"

namespace inarow::bot {

struct Submissions {
  /// In the order of their files' names. Each has a name of its own.
  std::vector<Entrant> entrants;
  /// The files that are no programs.
  std::vector<std::string> passed_over;
};

/// Makes an entrant of each program and each subfolder of `folder` but `left_out`. One that gives
/// no way to run it has an `obstacle`. Throws if the folder cannot be read.
Submissions read_submissions(const std::filesystem::path& folder,
                             const std::filesystem::path& left_out = {});

/// A few characters that change with the bytes of a program: all of a submission's files, or the
/// programs that a command names. Empty for an entrant that has none.
std::string version_of(const Entrant& entrant);

/// Changes when `version_of` may have, and reads no file.
std::string stamp_of(const Entrant& entrant);

}  // namespace inarow::bot
