#include "common/process/memory.hpp"

#include <sys/statvfs.h>
#include <unistd.h>

#include <fstream>
#include <string>

namespace inarow {
namespace {

/// Nothing for a thread that has exited. Mapped scratch files are left to `scratch_bytes_of`.
std::size_t page_bytes_of(const std::filesystem::path& task) {
  constexpr std::array<std::string_view, 4> fields{"RssAnon:", "RssFile:", "VmSwap:", "VmPTE:"};
  std::size_t kibibytes = 0;
  std::ifstream status(task / "status");
  for (std::string line; std::getline(status, line);) {
    for (const std::string_view field : fields) {
      if (line.starts_with(field)) kibibytes += std::stoull(line.substr(field.size()));
    }
  }
  return kibibytes << 10U;
}

std::size_t scratch_bytes_of(const std::filesystem::path& task) {
  // A file costs about this much however empty it is, and a tmpfs's size does not limit files.
  constexpr std::size_t bytes_a_file = 1024;
  std::size_t bytes = 0;
  for (const char* folder : scratch_folders) {
    const std::string inside = (task / "root").string() + folder;
    std::error_code gone;
    struct statvfs space{};
    // Until bubblewrap has made the sandbox, the folder is still ours.
    if (std::filesystem::equivalent(inside, folder, gone)) continue;
    if (gone || statvfs(inside.c_str(), &space) != 0) continue;
    bytes += (space.f_blocks - space.f_bfree) * space.f_frsize +
             (space.f_files - space.f_ffree) * bytes_a_file;
  }
  return bytes;
}

/// The network namespace also counts a socket that is closed while what it sent lies unread.
std::size_t socket_bytes_of(const std::filesystem::path& task) {
  std::string word;
  std::size_t sockets = 0;
  std::ifstream(task / "net/sockstat") >> word >> word >> sockets;
  std::size_t buffer_bytes = 208U << 10U;
  if (sockets > 0) std::ifstream("/proc/sys/net/core/wmem_default") >> buffer_bytes;
  // A buffer that is all but full takes one more message, of up to its own size.
  return sockets * 2 * buffer_bytes;
}

/// For a file of /proc that has a line for each mapping, lock or epoll watch. A line is charged
/// about a page, and reading stops past `most_bytes`, so a program cannot make us read for long.
std::size_t listed_bytes_of(const std::filesystem::path& list, std::size_t most_bytes) {
  constexpr std::size_t bytes_a_character = 64;
  std::ifstream stream(list);
  stream.ignore(static_cast<std::streamsize>(most_bytes / bytes_a_character + 1));
  return stream.gcount() * bytes_a_character;
}

/// Mappings and descriptors, counted until they are past `most_bytes`.
std::size_t kernel_bytes_of(const std::filesystem::path& task, std::size_t most_bytes) {
  // Any descriptor may be the last end of a full pipe.
  const std::size_t pipe_bytes = 16 * sysconf(_SC_PAGESIZE);
  std::size_t bytes = listed_bytes_of(task / "maps", most_bytes);
  for (const auto& descriptor : listing_of(task / "fdinfo")) {
    if (bytes > most_bytes) break;
    bytes += pipe_bytes + listed_bytes_of(descriptor, most_bytes - bytes);
  }
  return bytes;
}

}  // namespace

bool holds_more_than(const Family& family, std::size_t most_bytes) {
  std::size_t bytes = 0;
  for (std::size_t i = 1; i < family.processes.size() && bytes <= most_bytes; ++i) {
    // Threads share all of this, so the first that is alive speaks for its process.
    for (const auto& task : tasks_of(family.processes[i])) {
      const std::size_t pages = page_bytes_of(task);
      if (pages == 0) continue;
      if (bytes == 0) bytes = scratch_bytes_of(task) + socket_bytes_of(task);
      bytes += pages;
      if (bytes <= most_bytes) bytes += kernel_bytes_of(task, most_bytes - bytes);
      break;
    }
  }
  return bytes > most_bytes;
}

}  // namespace inarow
