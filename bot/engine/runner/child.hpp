#pragma once

#include <cstddef>
#include <memory>

#include "common/io/event_loop.hpp"
#include "common/process/command.hpp"
#include "common/process/family.hpp"

namespace inarow::engine {

/// A running program, whose output arrives in lines on the event loop. It is killed with this
/// object, and so is all that it has started.
class Child {
 public:
  static constexpr std::size_t longest_line = 64U << 10U;
  /// The most that it may print between one `send` and the next.
  static constexpr std::size_t most_output = 4U << 20U;
  static constexpr std::size_t error_tail_bytes = 16U << 10U;

  /// Any of these may destroy the child.
  class Observer {
   public:
    /// Trimmed and never empty. CR, LF and CR LF all end a line.
    virtual void on_line(std::string_view line) = 0;
    /// These two are the last call. `what` follows "it": "exited with status 3".
    virtual void on_exit(const std::string& what) = 0;
    virtual void on_flood(const std::string& what) = 0;

   protected:
    ~Observer() = default;
  };

  static Parsed<Child> start(EventLoop& loop, const Launch& launch, bool in_sandbox,
                             Observer& observer);
  Child(Child&&) noexcept = default;
  Child& operator=(Child&&) = delete;
  ~Child();

  /// Stops its processes until it is next sent something.
  void pause();
  bool is_paused() const;

  Family family() const;
  bool is_computing() const;

  /// Never blocks. False if the pipe is full, which takes several requests left unread.
  [[nodiscard]] bool send(std::string_view text);

  /// Sends `text` and ends its input. Nothing more is reported, and it has until `deadline` to
  /// exit.
  void dismiss(std::string_view text, Instant deadline);
  /// It is still using that time, which the destructor waits out.
  bool lingers() const;

  /// Reports at once what the loop has not yet. It also finds an exit that the loop cannot, because
  /// a process left behind holds the pipe open.
  void poll();

  /// The last that it has written to standard error since the last call, as raw bytes.
  std::string take_error_tail();

 private:
  struct Parts;
  explicit Child(std::shared_ptr<Parts> parts) : parts_(std::move(parts)) {}

  std::shared_ptr<Parts> parts_;
};

}  // namespace inarow::engine
