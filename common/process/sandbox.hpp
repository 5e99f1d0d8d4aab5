#pragma once

#include <cstddef>
#include <filesystem>
#include <vector>

#include "common/process/command.hpp"

namespace inarow {

/// A view of the machine for a program that is not trusted, made by bubblewrap: the system's files
/// and the program's own, read-only, and scratch space. It has no network, no other process in
/// sight, none of our environment, and only ordinary system calls. All that it starts ends with it.
///
/// The kernel lets an ordinary user limit only single processes, so whoever runs the program must
/// hold the sum of them to `memory_bytes` and `most_tasks`.
struct Sandbox {
  /// Processes and threads.
  static constexpr int most_tasks = 128;

  std::size_t memory_bytes = std::size_t{512} << 20U;
  /// More folders for it to read. A `bin` in one comes first on its PATH.
  std::vector<std::filesystem::path> shared;
  /// Folders and files that stay out of sight even where they lie inside a visible one.
  std::vector<std::filesystem::path> hidden;

  /// Runs an empty program in it, and says why if that fails. `settings` has the kernel's.
  Parsed<void> check(const std::filesystem::path& settings = "/proc/sys/kernel") const;

  /// For a command that is run in `home`, or beside it if that is a file. It sees only `home`.
  Parsed<Launch> confine_to(const std::filesystem::path& home, const Words& command) const;

  bool hides(const std::filesystem::path& folder) const;

  /// For a command that was typed here. It sees the folder of its file, or if that is hidden, the
  /// file alone.
  Parsed<Launch> confine(const Words& command) const;
};

}  // namespace inarow
