#pragma once

#include <mutex>
#include <vector>

#include "common/process/spawn.hpp"

namespace inarow::engine {

/// Sees that no program outlives this process, however this one ends. A tiny process of its own
/// reads the programs' groups from a pipe, and kills those that are left when the pipe closes.
class Watchdog {
 public:
  /// The only one, started on first use.
  static Watchdog& instance();

  Spawned start(const Launch& launch, const std::array<int, 3>& streams);

  /// Kills the group that `leader` leads, and returns the leader's status from `waitpid`.
  int kill_and_wait(pid_t leader);

  /// The same without the wait, which is long for a process with much memory.
  void kill_and_forget(pid_t leader);

 private:
  Watchdog();
  ~Watchdog();

  void kill_group(pid_t leader);

  Pipe roll_ = Pipe::open();
  pid_t pid_ = -1;
  std::mutex mutex_;
  std::vector<pid_t> unreaped_;
};

}  // namespace inarow::engine
