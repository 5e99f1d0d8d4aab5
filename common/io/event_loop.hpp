#pragma once

#include <functional>
#include <initializer_list>
#include <memory>

#include "common/time/instant.hpp"

namespace asio {
class io_context;
}

/// Asio behind small classes, so that only a few source files pay for compiling it.
namespace inarow {

using Task = std::function<void()>;

/// Runs callbacks one at a time on the thread that calls `run`.
class EventLoop {
 public:
  EventLoop();
  ~EventLoop();

  static Instant now() { return std::chrono::steady_clock::now(); }

  /// Returns after `stop`. An exception from a callback passes through.
  void run();

  /// These two may be called from any thread.
  void stop();
  void post(Task task);

  /// Calls `handler` each time that one of `signals` arrives.
  void on_signals(std::initializer_list<int> signals, std::function<void(int)> handler);

  asio::io_context& context();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

/// Calls a task at a deadline. It never does so after it has been destroyed.
class Timer {
 public:
  Timer(EventLoop& loop, Task task);
  ~Timer();

  /// Replaces the deadline; `never` cancels.
  void set(Instant deadline);

  /// Moves the deadline only if that brings it nearer. This is cheap enough for every message, and
  /// suits a task that finds out for itself what is due.
  void no_later_than(Instant deadline);

 private:
  struct Parts;
  std::shared_ptr<Parts> parts_;
};

/// Threads for work that would block a loop. With one thread, tasks run in order.
class Workers {
 public:
  /// Low is for threads that must give way to play. Only Linux has a priority for each thread.
  enum class Priority : std::uint8_t { usual, low };

  explicit Workers(int threads, Priority priority = Priority::usual);
  /// Waits for the running tasks, and drops those that have not started.
  ~Workers();

  /// `task` must not throw.
  void post(Task task);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace inarow
