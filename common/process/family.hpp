#pragma once

#include <sys/types.h>

#include <cstddef>
#include <vector>

namespace inarow {

/// A process and its descendants at one moment, as Linux's /proc shows them. Elsewhere it is empty.
struct Family {
  /// It stops counting at a few thousand tasks.
  static Family of(pid_t ancestor);

  std::vector<pid_t> processes;
  /// Threads, of which each process has one at least.
  int tasks = 0;
  /// Each process's resident memory, in full.
  std::size_t memory_bytes = 0;
};

/// Whether any thread of that family is running or wants to, as against waiting for something.
bool is_computing(pid_t ancestor);

}  // namespace inarow
