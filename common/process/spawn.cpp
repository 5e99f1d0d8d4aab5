#include "common/process/spawn.hpp"

#include <fcntl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <charconv>
#include <csignal>
#include <system_error>

namespace inarow {
namespace {

/// Where a new process keeps the pipe on which it reports that exec failed.
constexpr int report_number = 6;

[[noreturn]] void throw_error(int error) {
  throw std::system_error(error, std::generic_category());
}

/// All that the new process needs. It may not allocate: another thread may have held the lock.
struct Birth {
  const char* path;
  char* const* arguments;
  /// Null for our own.
  char* const* environment;
  const char* folder;
  /// By the numbers that they are to have. One that is to be closed is -1.
  std::array<int, report_number> descriptors;
  int roll;
  int report;
  long descriptor_limit;
};

void sign_roll(int roll) {
  std::array<char, 24> line{'+', ' '};
  char* end = std::to_chars(line.data() + 2, line.data() + line.size() - 1, getpid()).ptr;
  *end++ = '\n';
  [[maybe_unused]] const ssize_t written = write(roll, line.data(), end - line.data());
}

void close_from(int first, long limit) {
#ifdef SYS_close_range
  if (syscall(SYS_close_range, first, ~0U, 0) == 0) return;
#endif
  for (int number = first; number < limit; ++number) close(number);
}

void reset_signals() {
  struct sigaction action{};
  for (int number = 1; number < NSIG; ++number) {
    // Ignoring a signal discards one that arrived while this process was in its parent's group.
    action.sa_handler = SIG_IGN;
    sigaction(number, &action, nullptr);
    action.sa_handler = SIG_DFL;
    sigaction(number, &action, nullptr);
  }
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
}

std::vector<char*> pointers_to(Words& words) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

Descriptor pipe_holding(const std::string& text) {
  Pipe pipe = Pipe::open();
  if (write(pipe.writing.number(), text.data(), text.size()) < 0) throw_error(errno);
  return std::move(pipe.reading);
}

[[noreturn]] void become(const Birth& birth) {
  birth.environment != nullptr ? setsid() : setpgid(0, 0);
  if (birth.roll >= 0) sign_roll(birth.roll);
  for (int number = 0; number < report_number; ++number) {
    const int source = birth.descriptors[number];
    source < 0 ? close(number) : dup2(source, number);
  }
  dup2(birth.report, report_number);
  fcntl(report_number, F_SETFD, FD_CLOEXEC);
  close_from(report_number + 1, birth.descriptor_limit);
  reset_signals();
  if (*birth.folder == '\0' || chdir(birth.folder) == 0) {
    birth.environment != nullptr ? execve(birth.path, birth.arguments, birth.environment)
                                 : execv(birth.path, birth.arguments);
  }
  const int error = errno;
  [[maybe_unused]] const ssize_t written = write(report_number, &error, sizeof error);
  _exit(127);
}

}  // namespace

// It is moved above the numbers that a new process is given, so setting those cannot overwrite it.
Descriptor::Descriptor(int number)
    : number_(number < 0 ? -1 : fcntl(number, F_DUPFD_CLOEXEC, report_number + 1)) {
  const int error = errno;
  if (number >= 0) ::close(number);
  if (number_ < 0) throw_error(error);
}

void Descriptor::close() {
  if (number_ >= 0) ::close(release());
}

Pipe Pipe::open() {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) throw_error(errno);
  try {
    Descriptor reading(ends[0]);
    return {std::move(reading), Descriptor(std::exchange(ends[1], -1))};
  } catch (const std::system_error&) {
    if (ends[1] >= 0) close(ends[1]);
    throw;
  }
}

Spawned spawn(const Launch& launch, const std::array<int, 3>& streams, int roll) {
  Words words = launch.arguments;
  Words variables = launch.environment.value_or(Words());
  const std::vector<char*> arguments = pointers_to(words);
  const std::vector<char*> environment = pointers_to(variables);
  std::array<int, report_number> descriptors{streams[0], streams[1], streams[2]};
  std::vector<Descriptor> pipes;
  for (std::size_t number = streams.size(); const std::string& text : launch.inputs) {
    descriptors[number++] = text.empty() ? -1 : pipes.emplace_back(pipe_holding(text)).number();
  }
  Pipe report = Pipe::open();
  const Birth birth{launch.path.c_str(),
                    arguments.data(),
                    launch.environment ? environment.data() : nullptr,
                    launch.folder.c_str(),
                    descriptors,
                    roll,
                    report.writing.number(),
                    sysconf(_SC_OPEN_MAX)};

  // Our handlers must not run in the new process.
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  Spawned child{fork()};
  if (child.pid == 0) become(birth);
  const int fork_error = errno;
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
  if (child.pid < 0) throw_error(fork_error);

  report.writing.close();
  // NOLINTNEXTLINE(clang-analyzer-unix.BlockInCriticalSection): it overlooks Asio's unlock.
  while (read(report.reading.number(), &child.error, sizeof child.error) < 0 && errno == EINTR) {
  }
  return child;
}

int reap(pid_t pid) {
  int status = 0;
  while (waitpid(pid, &status, 0) < 0 && errno == EINTR) {
  }
  return status;
}

}  // namespace inarow
