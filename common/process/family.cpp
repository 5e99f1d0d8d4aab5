#include "common/process/family.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>

namespace inarow {
namespace {

/// Their folders in /proc. Any of them may be gone by the time that it is read.
std::vector<std::filesystem::path> tasks_of(pid_t process) {
  std::vector<std::filesystem::path> tasks;
  std::error_code gone;
  for (std::filesystem::directory_iterator at(fmt::format("/proc/{}/task", process), gone), end;
       !gone && at != end; at.increment(gone)) {
    tasks.push_back(at->path());
  }
  return tasks;
}

std::size_t resident_bytes(const std::filesystem::path& task) {
  std::size_t mapped_pages = 0;
  std::size_t resident_pages = 0;
  std::ifstream(task / "statm") >> mapped_pages >> resident_pages;
  return resident_pages * sysconf(_SC_PAGESIZE);
}

bool is_runnable(const std::filesystem::path& task) {
  std::string status;
  std::getline(std::ifstream(task / "stat"), status, '\0');
  // The state follows the program's name, which may have any character in it.
  return status.substr(std::min(status.rfind(')'), status.size())).starts_with(") R");
}

}  // namespace

Family Family::of(pid_t ancestor) {
  constexpr int most_counted = 2000;
  Family family{{ancestor}};
  for (std::size_t i = 0; i < family.processes.size() && family.tasks < most_counted; ++i) {
    std::size_t bytes = 0;
    for (const auto& task : tasks_of(family.processes[i])) {
      ++family.tasks;
      // Threads share their memory, but one that has exited shows none.
      if (bytes == 0) bytes = resident_bytes(task);
      std::ifstream children(task / "children");
      for (pid_t child = 0; children >> child;) family.processes.push_back(child);
    }
    family.memory_bytes += bytes;
  }
  return family;
}

bool is_computing(pid_t ancestor) {
  return std::ranges::any_of(Family::of(ancestor).processes, [](pid_t process) {
    return std::ranges::any_of(tasks_of(process), is_runnable);
  });
}

}  // namespace inarow
