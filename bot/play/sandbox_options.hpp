#pragma once

#include <optional>
#include <string>

#include "common/cli/command_line.hpp"
#include "common/process/sandbox.hpp"

namespace inarow::bot {

/// The command-line options that `inarow match` and `inarow-bot play` have for a folder of
/// submissions and the sandbox.
struct SandboxArguments {
  /// Empty if none was given.
  std::string from;
  std::optional<bool> wanted;
  std::optional<std::size_t> memory_bytes;
  std::vector<std::filesystem::path> shared;

  void add_to(cli::Command& command, const std::string& memory_flag);
  /// All but `--from`.
  void add_limits_to(cli::Command& command, const std::string& memory_flag);

  /// Whether they go together.
  Parsed<void> check() const;

  /// Nothing if none is wanted. Throws if one is, and cannot be had. It hides `results`.
  std::optional<Sandbox> make(const std::filesystem::path& results = {}) const;
};

}  // namespace inarow::bot
