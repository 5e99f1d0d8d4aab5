#include "bot/engine/runner/child.hpp"

#include <asio/io_context.hpp>
#include <asio/posix/stream_descriptor.hpp>
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <thread>

#include "bot/engine/runner/watchdog.hpp"

namespace inarow::engine {
namespace {

using Stream = asio::posix::stream_descriptor;

/// As much as a pipe holds, so that one read empties it.
using Chunk = std::array<char, 64U << 10U>;

int unblocked(Descriptor& descriptor) {
  fcntl(descriptor.number(), F_SETFL, O_NONBLOCK);
  return descriptor.number();
}

void adopt(Stream& stream, Descriptor& descriptor) {
  stream.assign(unblocked(descriptor));
  descriptor.release();
}

void shut(Stream& stream) {
  if (stream.is_open()) close(stream.release());
}

/// What is waiting in `stream`, which is closed at its end.
std::string_view read_now(Stream& stream, Chunk& chunk) {
  if (!stream.is_open()) return {};
  const ssize_t size = read(stream.native_handle(), chunk.data(), chunk.size());
  if (size > 0) return {chunk.data(), static_cast<std::size_t>(size)};
  if (size == 0 || (errno != EAGAIN && errno != EINTR)) shut(stream);
  return {};
}

std::string describe_exit(int status, bool in_sandbox) {
  // The sandbox passes a signal on as a shell does.
  constexpr int after_signal = 128;
  const int code = WEXITSTATUS(status);
  const bool passed_on = in_sandbox && code > after_signal && code < after_signal + NSIG;
  if (WIFEXITED(status) && !passed_on) return fmt::format("exited with status {}", code);
  const int number = passed_on ? code - after_signal : WTERMSIG(status);
  if (number == SIGKILL) return "was killed, or closed its standard output";
  return fmt::format("died of signal {} ({})", number, ascii_lower(strsignal(number)));
}

/// The file is known to exist and to be executable, which narrows down what an error means.
std::string describe_exec_error(int error) {
  if (error == ENOENT) return "its interpreter is missing: check its #! line";
  if (error == ENOEXEC) return "it is not a program for this machine: a script needs a #! line";
  return ascii_lower(std::generic_category().message(error));
}

}  // namespace

struct Child::Parts : std::enable_shared_from_this<Parts> {
  Parts(EventLoop& loop, Descriptor to_child, Observer& to_tell)
      : input(std::move(to_child)),
        output(loop.context()),
        errors(loop.context()),
        observer(&to_tell) {}

  // Waiting and reading are apart, so that `poll` can read without overtaking the loop.
  void watch(Stream& stream, void (Parts::*take)()) {
    if (observer == nullptr || !stream.is_open()) return;
    stream.async_wait(Stream::wait_read,
                      [self = shared_from_this(), &stream, take](const asio::error_code& error) {
                        if (error || self->observer == nullptr) return;
                        (*self.*take)();
                        self->watch(stream, take);
                      });
  }

  void take_errors() {
    Chunk chunk;
    const std::string_view bytes = read_now(errors, chunk);
    tail += bytes.substr(bytes.size() - std::min(bytes.size(), error_tail_bytes));
    tail.erase(0, tail.size() - std::min(tail.size(), error_tail_bytes));
  }

  void take_output() {
    Chunk chunk;
    std::string_view bytes = read_now(output, chunk);
    printed += bytes.size();
    while (observer != nullptr && !bytes.empty()) take_line(bytes);
    if (observer == nullptr) return;
    if (!output.is_open()) return report_exit();
    if (printed > most_output) {
      report_flood(fmt::format("printed over {} MiB in one turn", most_output >> 20U));
    }
  }

  void take_line(std::string_view& bytes) {
    const std::size_t end = bytes.find_first_of("\r\n");
    line += bytes.substr(0, end);
    bytes.remove_prefix(end == std::string_view::npos ? bytes.size() : end + 1);
    if (line.size() > longest_line) {
      return report_flood(fmt::format("printed a line of over {} KiB", longest_line >> 10U));
    }
    if (end == std::string_view::npos) return;
    while (bytes.starts_with('\n')) bytes.remove_prefix(1);
    const std::string whole = std::exchange(line, {});
    if (const std::string_view text = trimmed(whole); !text.empty()) observer->on_line(text);
  }

  bool has_exited() const {
    siginfo_t info{};
    return waitid(P_PID, pid, &info, WEXITED | WNOHANG | WNOWAIT) == 0 && info.si_pid == pid;
  }

  void report_exit() {
    const int status = Watchdog::instance().kill_and_wait(std::exchange(pid, -1));
    std::exchange(observer, nullptr)->on_exit(describe_exit(status, in_sandbox));
  }

  void report_flood(const std::string& what) { std::exchange(observer, nullptr)->on_flood(what); }

  void resume() {
    for (const pid_t each : std::exchange(stopped, {})) kill(each, SIGCONT);
  }

  Descriptor input;
  Stream output;
  Stream errors;
  /// Null after the last call.
  Observer* observer;
  pid_t pid = -1;
  bool in_sandbox = false;
  /// While it is paused, as `kill` takes them.
  std::vector<pid_t> stopped;
  Instant spared_until;
  std::string line;
  std::size_t printed = 0;
  std::string tail;
};

Parsed<Child> Child::start(EventLoop& loop, const Launch& launch, bool in_sandbox,
                           Observer& observer) try {
  Pipe input = Pipe::open();
  Pipe output = Pipe::open();
  Pipe errors = Pipe::open();
  unblocked(input.writing);
  const auto parts = std::make_shared<Parts>(loop, std::move(input.writing), observer);
  adopt(parts->output, output.reading);
  adopt(parts->errors, errors.reading);
  Child child(parts);

  const Spawned spawned = Watchdog::instance().start(
      launch, {input.reading.number(), output.writing.number(), errors.writing.number()});
  parts->pid = spawned.pid;
  parts->in_sandbox = in_sandbox;
  if (spawned.error != 0) return failure(describe_exec_error(spawned.error));
  parts->watch(parts->output, &Parts::take_output);
  parts->watch(parts->errors, &Parts::take_errors);
  return child;
} catch (const std::system_error& error) {
  return failure(ascii_lower(error.what()));
}

// NOLINTNEXTLINE(bugprone-exception-escape): the watchdog was made before it started this child.
Child::~Child() {
  if (!parts_) return;
  parts_->observer = nullptr;
  // There is no portable way to wait for a process with a deadline.
  while (lingers()) std::this_thread::sleep_for(Millis{1});
  if (parts_->pid > 0) Watchdog::instance().kill_and_forget(parts_->pid);
  shut(parts_->output);
  shut(parts_->errors);
  parts_->input.close();
}

void Child::pause() {
  if (parts_->pid <= 0) return;
  std::vector<pid_t>& stopped = parts_->stopped;
  // Only in the sandbox are those that have left the group sure to be killed in the end.
  stopped = parts_->in_sandbox ? family().processes : std::vector<pid_t>();
  stopped.push_back(-parts_->pid);
  for (const pid_t each : stopped) kill(each, SIGSTOP);
}

bool Child::is_paused() const { return !parts_->stopped.empty(); }
Family Child::family() const { return Family::of(parts_->pid); }
bool Child::is_computing() const { return inarow::is_computing(parts_->pid); }

bool Child::send(std::string_view text) {
  parts_->printed = 0;
  const ssize_t written = write(parts_->input.number(), text.data(), text.size());
  // A broken pipe is a program on its way out, which is reported with its status.
  const bool taken = written == std::ssize(text) || (written < 0 && errno == EPIPE);
  parts_->resume();
  return taken;
}

void Child::dismiss(std::string_view text, Instant deadline) {
  if (std::exchange(parts_->observer, nullptr) == nullptr || !send(text)) return;
  parts_->input.close();
  parts_->spared_until = deadline;
}

bool Child::lingers() const {
  return EventLoop::now() < parts_->spared_until && !parts_->has_exited();
}

void Child::poll() {
  const std::shared_ptr<Parts> parts = parts_;
  if (parts->observer == nullptr) return;
  // Asked first, so that all it printed before its exit is read.
  const bool exited = parts->has_exited();
  parts->take_output();
  if (exited && parts->observer != nullptr) parts->report_exit();
}

std::string Child::take_error_tail() {
  parts_->take_errors();
  return std::exchange(parts_->tail, {});
}

}  // namespace inarow::engine
