#pragma once

#include <sys/types.h>

#include <filesystem>
#include <vector>

namespace inarow {

/// A process and its descendants at one moment, as Linux's /proc shows them. Elsewhere it is empty.
struct Family {
  /// It stops counting at a few thousand tasks.
  static Family of(pid_t ancestor);

  std::vector<pid_t> processes;
  /// Threads, of which each process has one at least.
  int tasks = 0;
};

/// What is in a folder of /proc. Any of it may be gone by the time that it is read.
std::vector<std::filesystem::path> listing_of(const std::filesystem::path& folder);

/// The folders of its threads in /proc.
std::vector<std::filesystem::path> tasks_of(pid_t process);

/// Whether any thread of that family is running or wants to, as against waiting for something.
bool is_computing(pid_t ancestor);

}  // namespace inarow
