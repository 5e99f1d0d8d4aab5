#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/text/parse.hpp"

namespace inarow {

using Words = std::vector<std::string>;

/// Splits a command at white space, honouring quotes and backslashes and expanding nothing. Text
/// that as a whole names an executable file is one word. There is always a first word.
Parsed<Words> split_command(std::string_view text);

/// `word` as a shell, or `split_command`, must be given it.
std::string shell_word(std::string_view word);

/// Whether the system or an environment has it, and so it is not among the user's own files.
bool is_installed(const std::filesystem::path& program);

/// Which word of a typed command is the program: `bot.rb` in `ruby bot.rb`, and `./engine` in
/// `./engine weights.bin`.
std::size_t program_word(const Words& command);

/// What to run, and where.
struct Launch {
  /// Absolute.
  std::string path;
  Words arguments;
  /// Empty for the caller's own.
  std::string folder;
  /// If it has one, it gets none of ours, nor our terminal.
  std::optional<Words> environment;
  /// What it can read from descriptors 3, 4 and 5, each of PIPE_BUF bytes at most.
  std::array<std::string, 3> inputs;
};

/// `folders` is in the form of PATH.
std::optional<std::string> find_on_path(const std::string& name, const std::string& folders);

/// Its first bytes, which end with its `#!` line if it has one.
std::string head_of(const std::filesystem::path& file);

/// Finds the program, on PATH if its name has no slash.
Parsed<Launch> locate(const Words& command);

/// The same, to be run in `home`, or beside it if that is a file. Paths start from there.
Parsed<Launch> locate_in(const std::filesystem::path& home, Words command);

/// The same, to be run in the folder of the engine's file. Arguments that name the caller's files
/// are made absolute, so that they still do.
Parsed<Launch> locate_in_own_folder(const Words& command);

}  // namespace inarow
