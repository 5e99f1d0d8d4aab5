#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "bot/play/entrant_files.hpp"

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

}  // namespace inarow::bot
