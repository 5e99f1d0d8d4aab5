#include "client/terminal/input.hpp"

#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <system_error>
#include <utility>

#include "common/text/parse.hpp"

namespace inarow::client {

std::string LineInput::take() {
  std::string line = std::move(lines_.front());
  lines_.pop_front();
  return line;
}

void LineInput::read_more() {
  // The rest of a longer line is dropped; what is kept is too long to mean anything.
  constexpr std::size_t longest_line = 4096;
  std::array<char, 4096> buffer{};
  const ssize_t size = read(STDIN_FILENO, buffer.data(), buffer.size());
  if (size < 0 && (errno == EINTR || errno == EAGAIN)) return;
  at_end_ = size <= 0;
  for (const char c : decoder_.decode({buffer.data(), at_end_ ? 0 : std::size_t(size)}, at_end_)) {
    if (std::exchange(after_return_, c == '\r') && c == '\n') continue;
    if (c == '\n' || c == '\r') {
      lines_.push_back(std::exchange(partial_, {}));
    } else if (partial_.size() < longest_line) {
      partial_ += c;
    }
  }
  if (at_end_ && !partial_.empty()) lines_.push_back(std::exchange(partial_, {}));
}

std::optional<std::string> LineInput::read_line() {
  while (lines_.empty() && !at_end_) {
    // Another program may have left standard input non-blocking.
    pollfd input{STDIN_FILENO, POLLIN, 0};
    poll(&input, 1, -1);
    read_more();
  }
  if (lines_.empty()) return std::nullopt;
  return take();
}

std::optional<std::string> LineInput::prompt() {
  if (isatty(STDIN_FILENO) != 0) {
    std::fputs("> ", stdout);
    std::fflush(stdout);
  }
  std::string line(trimmed(read_line().value_or("quit")));
  const std::string word = ascii_lower(line);
  if (word == "q" || word == "quit" || word == "exit") return std::nullopt;
  return line;
}

InputWatch::InputWatch(EventLoop& loop, Task on_readable)
    : loop_(loop), on_readable_(std::make_shared<Task>([this, task = std::move(on_readable)] {
        armed_ = false;
        task();
      })) {
  if (pipe(stop_pipe_.data()) != 0) throw std::system_error(errno, std::generic_category(), "pipe");
  waiter_.emplace(1);
}

InputWatch::~InputWatch() {
  close(stop_pipe_[1]);
  waiter_.reset();
  close(stop_pipe_[0]);
}

void InputWatch::arm() {
  if (std::exchange(armed_, true)) return;
  waiter_->post([&loop = loop_, stop = stop_pipe_[0], weak = std::weak_ptr(on_readable_)] {
    std::array<pollfd, 2> waited{{{STDIN_FILENO, POLLIN, 0}, {stop, POLLIN, 0}}};
    while (poll(waited.data(), waited.size(), -1) < 0 && errno == EINTR) {
    }
    if (waited[1].revents != 0) return;
    loop.post([weak] {
      if (const auto task = weak.lock()) (*task)();
    });
  });
}

}  // namespace inarow::client
