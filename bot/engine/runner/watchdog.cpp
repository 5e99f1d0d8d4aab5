#include "bot/engine/runner/watchdog.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <system_error>

namespace inarow::engine {
namespace {

// A shell rather than a fork of this process: it keeps none of our memory, and whatever kills us by
// name spares it.
constexpr const char* watchdog_script = R"(trap '' HUP INT TERM
live=' '
while read -r change group; do
  case $change$live in
    +*) live="$live$group " ;;
    -*" $group "*) live="${live%% $group *} ${live#* $group }" ;;
  esac
done
for group in $live; do kill -s KILL -- "-$group"; done)";

}  // namespace

Watchdog& Watchdog::instance() {
  static Watchdog only;
  return only;
}

Watchdog::Watchdog() {
  // Writing to a program that has gone must be an error, whichever main() we are in.
  std::signal(SIGPIPE, SIG_IGN);
  const Descriptor nowhere(open("/dev/null", O_WRONLY));
  const Spawned shell = spawn({"/bin/sh", {"sh", "-c", watchdog_script, "watchdog"}, "/"},
                              {roll_.reading.number(), nowhere.number(), nowhere.number()});
  pid_ = shell.pid;
  roll_.reading.close();
  if (shell.error == 0) return;
  reap(pid_);
  throw std::system_error(shell.error, std::generic_category(), "cannot run /bin/sh");
}

Watchdog::~Watchdog() {
  roll_.writing.close();
  reap(pid_);
  for (const pid_t pid : unreaped_) reap(pid);
}

Spawned Watchdog::start(const Launch& launch, const std::array<int, 3>& streams) {
  return spawn(launch, streams, roll_.writing.number());
}

// Until the leader is reaped, its number cannot pass to another process.
void Watchdog::kill_group(pid_t leader) {
  kill(-leader, SIGKILL);
  // It may have left its group.
  kill(leader, SIGKILL);
  const std::string line = fmt::format("- {}\n", leader);
  [[maybe_unused]] const ssize_t written = write(roll_.writing.number(), line.data(), line.size());
}

int Watchdog::kill_and_wait(pid_t leader) {
  kill_group(leader);
  return reap(leader);
}

void Watchdog::kill_and_forget(pid_t leader) {
  kill_group(leader);
  const std::lock_guard lock(mutex_);
  unreaped_.push_back(leader);
  std::erase_if(unreaped_, [](pid_t pid) { return waitpid(pid, nullptr, WNOHANG) != 0; });
}

}  // namespace inarow::engine
