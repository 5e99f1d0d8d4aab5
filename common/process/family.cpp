#include "common/process/family.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>

namespace inarow {
namespace {

bool is_runnable(const std::filesystem::path& task) {
  std::string status;
  std::getline(std::ifstream(task / "stat"), status, '\0');
  // The state follows the program's name, which may have any character in it.
  return status.substr(std::min(status.rfind(')'), status.size())).starts_with(") R");
}

}  // namespace

std::vector<std::filesystem::path> listing_of(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> paths;
  std::error_code gone;
  for (std::filesystem::directory_iterator at(folder, gone), end; !gone && at != end;
       at.increment(gone)) {
    paths.push_back(at->path());
  }
  return paths;
}

std::vector<std::filesystem::path> tasks_of(pid_t process) {
  return listing_of(fmt::format("/proc/{}/task", process));
}

Family Family::of(pid_t ancestor) {
  constexpr int most_counted = 2000;
  Family family{{ancestor}};
  for (std::size_t i = 0; i < family.processes.size() && family.tasks < most_counted; ++i) {
    for (const auto& task : tasks_of(family.processes[i])) {
      ++family.tasks;
      std::ifstream children(task / "children");
      for (pid_t child = 0; children >> child;) family.processes.push_back(child);
    }
  }
  return family;
}

bool is_computing(pid_t ancestor) {
  return std::ranges::any_of(Family::of(ancestor).processes, [](pid_t process) {
    return std::ranges::any_of(tasks_of(process), is_runnable);
  });
}

}  // namespace inarow
