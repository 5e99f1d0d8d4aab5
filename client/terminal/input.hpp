#pragma once

#include <array>
#include <deque>
#include <optional>
#include <string>

#include "common/io/event_loop.hpp"
#include "common/text/decoder.hpp"

namespace inarow::client {

/// Standard input as lines. It reads only when asked to, so a pipe of any length takes no memory.
class LineInput {
 public:
  /// The next line, if a whole one has been read.
  const std::string* peek() const { return lines_.empty() ? nullptr : &lines_.front(); }
  std::string take();
  /// No line is left, and none will come.
  bool exhausted() const { return at_end_ && lines_.empty(); }

  /// Reads once, blocking if nothing is there.
  void read_more();

  /// Blocks for the next line; nothing at the end of input.
  std::optional<std::string> read_line();
  /// The same after a prompt, without the spaces around it; also nothing if the user quits.
  std::optional<std::string> prompt();

 private:
  TextDecoder decoder_;
  std::deque<std::string> lines_;
  std::string partial_;
  bool after_return_ = false;
  bool at_end_ = false;
};

/// Tells a loop when standard input can be read without blocking. A thread does the waiting, as the
/// loop itself cannot wait on a file, nor on a terminal without changing it for every other user.
class InputWatch {
 public:
  InputWatch(EventLoop& loop, Task on_readable);
  ~InputWatch();
  InputWatch(const InputWatch&) = delete;
  InputWatch& operator=(const InputWatch&) = delete;

  /// Asks for one call of `on_readable`.
  void arm();

 private:
  EventLoop& loop_;
  std::shared_ptr<Task> on_readable_;
  bool armed_ = false;
  std::array<int, 2> stop_pipe_{};
  std::optional<Workers> waiter_;
};

}  // namespace inarow::client
