#include "client/terminal/secret_input.hpp"

#include <termios.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <optional>
#include <stdexcept>

namespace inarow::client {
namespace {

/// Turns the terminal's echo off for as long as it lives, or until a signal ends the program.
class NoEcho {
 public:
  NoEcho() {
    tcgetattr(STDIN_FILENO, &usual);
    for (std::size_t i = 0; i < signals.size(); ++i)
      handlers_.at(i) = std::signal(signals.at(i), restore_and_end);
    termios quiet = usual;
    quiet.c_lflag = (quiet.c_lflag & ~tcflag_t{ECHO}) | tcflag_t{ECHONL};
    tcsetattr(STDIN_FILENO, TCSANOW, &quiet);
  }
  ~NoEcho() {
    tcsetattr(STDIN_FILENO, TCSANOW, &usual);
    for (std::size_t i = 0; i < signals.size(); ++i) std::signal(signals.at(i), handlers_.at(i));
  }
  NoEcho(const NoEcho&) = delete;
  NoEcho& operator=(const NoEcho&) = delete;

 private:
  static void restore_and_end(int number) {
    tcsetattr(STDIN_FILENO, TCSANOW, &usual);
    std::signal(number, SIG_DFL);
    std::raise(number);
  }

  static constexpr std::array signals{SIGINT, SIGQUIT, SIGTERM, SIGHUP};
  static inline termios usual{};
  std::array<void (*)(int), signals.size()> handlers_{};
};

}  // namespace

bool SecretInput::is_terminal() { return isatty(STDIN_FILENO) != 0; }

std::string SecretInput::ask(const std::string& prompt) {
  constexpr std::size_t longest_line = 4096;
  if (is_terminal()) std::fputs(prompt.c_str(), stderr);
  std::string line;
  // A byte at a time, since a terminal would wait for more.
  for (bool at_end = false; !at_end && !line.ends_with('\n');) {
    const int read = std::getchar();
    at_end = read == EOF;
    line += decoder_.decode(at_end ? "" : std::string(1, static_cast<char>(read)), at_end);
    if (line.size() > longest_line) throw std::runtime_error("a line of the input is too long");
  }
  if (line.ends_with('\n')) line.resize(line.size() - (line.ends_with("\r\n") ? 2 : 1));
  return line;
}

std::string SecretInput::password(const std::string& what) {
  std::optional<NoEcho> hidden;
  if (is_terminal()) hidden.emplace();
  std::string line = ask("Type " + what + ": ");
  if (line.empty()) throw std::runtime_error(what + " is missing. Give it as a line of the input");
  // Or else different passwords would become the same.
  if (line.find("\uFFFD") != std::string::npos) throw std::runtime_error(what + " is not UTF-8");
  return line;
}

std::string SecretInput::new_password() {
  std::string first = password("the new password");
  if (is_terminal() && password("it once more") != first)
    throw std::runtime_error("the two passwords differ, so nothing has changed");
  return first;
}

}  // namespace inarow::client
