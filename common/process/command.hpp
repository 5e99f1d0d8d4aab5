#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "common/text/parse.hpp"

namespace inarow {

using Words = std::vector<std::string>;

/// Splits a command at white space, honouring quotes and backslashes and expanding nothing. Text
/// that as a whole names an executable file is one word. There is always a first word.
Parsed<Words> split_command(std::string_view text);

/// What to run, and where.
struct Launch {
  /// Absolute.
  std::string path;
  Words arguments;
  /// Empty for the caller's own.
  std::string folder;
};

/// Finds the program, on PATH if its name has no slash.
Parsed<Launch> locate(const Words& command);

/// The same, to be run in the folder of the engine's file. Arguments that name the caller's files
/// are made absolute, so that they still do.
Parsed<Launch> locate_in_own_folder(const Words& command);

}  // namespace inarow
