#pragma once

#include <sys/types.h>
#include <termios.h>

#include <functional>
#include <string>
#include <vector>

struct VTerm;

namespace inarow::test {

/// `inarow` on a real pseudo-terminal of 80x24, whose screen a terminal emulator keeps.
/// Each wait throws, showing the screen, if what it waits for never comes.
class PseudoTerminal {
 public:
  /// `environment` is `NAME=value`s, on top of a colour terminal that speaks UTF-8.
  PseudoTerminal(const std::string& home, std::vector<std::string> arguments,
                 std::vector<std::string> environment = {});
  ~PseudoTerminal();
  PseudoTerminal(const PseudoTerminal&) = delete;
  PseudoTerminal& operator=(const PseudoTerminal&) = delete;

  PseudoTerminal& type(std::string_view bytes);
  PseudoTerminal& press_up();
  PseudoTerminal& click(int x, int y);
  PseudoTerminal& resize(int width, int height);
  void signal(int number) const;

  PseudoTerminal& await(std::string_view text);
  void await(const std::string& what, const std::function<bool()>& done);
  /// Returns the exit status.
  int finish();

  std::string screen() const;
  /// Every byte that the program has written.
  const std::string& output() const { return output_; }
  /// The window's, as last set.
  std::string title() const;
  bool coloured() const;
  /// Line editing and echo are as they were, the cursor is back, and the mouse and the alternate
  /// screen are let go.
  bool restored() const;
  /// How often the program has switched to the alternate screen.
  int takeovers() const { return takeovers_; }

 private:
  void start_emulator();

  int master_ = -1;
  pid_t child_ = 0;
  termios original_{};
  VTerm* emulator_;
  std::string output_;
  /// How much of it the emulator has had.
  std::size_t shown_ = 0;
  bool closed_ = false;
  bool alternate_ = false;
  bool cursor_shown_ = true;
  bool mouse_taken_ = false;
  int takeovers_ = 0;
};

/// From the command on the screen of an `inarow host`.
inline std::string invitation_of(PseudoTerminal& host) {
  const std::string shown = host.await("Waiting for your friend").screen();
  const std::size_t start = shown.find("tls://");
  return shown.substr(start, shown.find_first_of(" \n", start) - start);
}

}  // namespace inarow::test
