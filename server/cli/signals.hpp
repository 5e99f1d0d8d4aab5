#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

#include "common/io/event_loop.hpp"

namespace inarow::server {

/// What the operator has asked for by signal. It has a thread of its own, so that none is missed
/// between one time of serving and the next.
class Signals {
 public:
  Signals();
  ~Signals();

  /// SIGINT or SIGTERM.
  bool stop_wanted();
  /// Returns early once that is so.
  void pause(Millis time);
  /// Whether there has been a SIGHUP since the last call.
  bool take_reload();

  /// Posts `task` to `loop` now and after each signal, for as long as the handle is kept.
  [[nodiscard]] std::shared_ptr<void> forward_to(EventLoop& loop, Task task);

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  bool stop_ = false;
  bool reload_ = false;
  Task forward_;
  EventLoop loop_;
  std::thread thread_;
};

}  // namespace inarow::server
