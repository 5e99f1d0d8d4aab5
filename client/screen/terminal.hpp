#pragma once

#include <memory>
#include <optional>
#include <variant>

#include "client/screen/canvas.hpp"
#include "client/screen/keys.hpp"

namespace inarow::client {

/// The terminal in full-screen mode, for as long as this lives. It is all that knows of curses.
class Terminal {
 public:
  /// A key, or a click.
  using Input = std::variant<Key, Point>;

  /// Whether standard input and output are a terminal that can move its cursor.
  static bool capable();

  /// The caller must already be handling SIGINT, SIGTERM, SIGTSTP and SIGWINCH. Otherwise curses
  /// installs handlers of its own, which could run on any thread.
  Terminal();
  ~Terminal();
  Terminal(const Terminal&) = delete;
  Terminal& operator=(const Terminal&) = delete;

  bool unicode() const { return unicode_; }
  /// Follows the window, if that has changed.
  Size size();
  void show(const Canvas& canvas);
  void ring();
  /// The title that the window had comes back with the terminal.
  void set_title(const std::string& title);

  /// What has arrived, without waiting; nothing once the terminal has hung up.
  std::optional<std::vector<Input>> read();

  /// Gives the terminal back and stops the process; takes it again when the process is continued.
  void suspend();

 private:
  struct Curses;

  void restore_title();

  std::string title_;
  bool unicode_;
  bool colour_ = false;
  std::unique_ptr<Curses> curses_;
};

}  // namespace inarow::client
