#include "common/process/sandbox.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <fstream>

#include "common/process/memory.hpp"
#include "common/process/spawn.hpp"
#include "common/process/system_calls.hpp"
#include "common/text/unicode.hpp"

namespace inarow {
namespace {

using Path = std::filesystem::path;

constexpr std::size_t scratch_bytes = std::size_t{64} << 20U;
constexpr const char* entry_folder = "/entry";
constexpr const char* passwd_file = "player:x:65534:65534::/tmp:/bin/sh\n";
constexpr const char* group_file = "player:x:65534:\n";

struct Mount {
  Path source;
  Path target;
};

/// The first argument of a command has no folder, so the sandbox's own PATH finds it.
std::string search_path(const Sandbox& sandbox) {
  std::string folders;
  for (const Path& folder : sandbox.shared) folders += (folder / "bin").string() + ":";
  return folders + "/usr/local/bin:/usr/bin:/bin";
}

/// Libraries size their threads and heaps by the whole machine unless they are told otherwise.
Words environment_of(const Sandbox& sandbox) {
  return {"PATH=" + search_path(sandbox),
          "HOME=/tmp",
          "USER=player",
          "LANG=C.UTF-8",
          "OMP_NUM_THREADS=1",
          "OPENBLAS_NUM_THREADS=1",
          fmt::format("JAVA_TOOL_OPTIONS=-XX:MaxRAM={}m -XX:MaxRAMPercentage=60 -XX:+UseSerialGC",
                      sandbox.memory_bytes >> 20U)};
}

/// Of /etc, only what programs need in order to start: the rest may hold secrets.
std::vector<Mount> system_mounts() {
  constexpr std::array<std::string_view, 5> needed{"alternatives", "java", "ld.so.", "localtime",
                                                   "python"};
  std::vector<Mount> mounts;
  for (const char* folder : {"/usr", "/bin", "/sbin", "/lib", "/lib64"}) {
    mounts.push_back({folder, folder});
  }
  std::error_code unreadable;
  for (const auto& entry : std::filesystem::directory_iterator("/etc", unreadable)) {
    const std::string name = entry.path().filename().string();
    if (std::ranges::any_of(needed, [&](auto start) { return name.starts_with(start); })) {
      mounts.push_back({entry.path(), entry.path()});
    }
  }
  return mounts;
}

bool is_within(const Path& path, const Path& folder) {
  const Path below = path.lexically_relative(folder);
  return !below.empty() && *below.begin() != "..";
}

/// Where the hidden folders that lie strictly inside `mount` show through it, less those that lie
/// inside another.
std::vector<Path> showing_through(const Mount& mount, const std::vector<Path>& hidden) {
  std::vector<Path> places;
  std::error_code error;
  for (const Path& folder : hidden) {
    if (!exists(folder, error)) continue;
    const Path below = relative(folder, mount.source, error);
    if (below.empty() || below == "." || *below.begin() == "..") continue;
    const Path place = mount.target / below;
    std::erase_if(places, [&](const Path& other) { return is_within(other, place); });
    if (std::ranges::none_of(places, [&](const Path& other) { return is_within(place, other); }))
      places.push_back(place);
  }
  return places;
}

std::vector<Mount> common_mounts(const Sandbox& sandbox) {
  std::vector<Mount> mounts = system_mounts();
  for (const Path& shared : sandbox.shared) mounts.push_back({shared, shared});
  return mounts;
}

/// There are no terminals, whose buffers nothing counts. A shared mapping of the real /dev/zero is
/// memory that nothing counts either, and /dev/full reads the same but cannot be mapped.
Words device_options() {
  Words words{"--dev-bind", "/dev/full", "/dev/zero", "--symlink", "/proc/self/fd", "/dev/fd"};
  for (const char* device : {"/dev/null", "/dev/full", "/dev/random", "/dev/urandom"}) {
    words.insert(words.end(), {"--dev-bind", device, device});
  }
  for (int number = 0; const char* stream : {"/dev/stdin", "/dev/stdout", "/dev/stderr"}) {
    words.insert(words.end(), {"--symlink", fmt::format("fd/{}", number++), stream});
  }
  return words;
}

/// `command` is run in `folder` of the sandbox, which has `own` among its files.
Parsed<Launch> boxed(const Sandbox& sandbox, const std::optional<Mount>& own, const Path& folder,
                     const Words& command) {
  const auto filter = system_call_filter();
  if (!filter) return failure(filter.error());
  const auto bubblewrap = locate({"bwrap"});
  if (!bubblewrap) return failure("bwrap is not on PATH: install the package bubblewrap");
  Words words;
  const auto add = [&words](const Words& more) {
    words.insert(words.end(), more.begin(), more.end());
  };
  add({"bwrap", "--unshare-all", "--unshare-user", "--disable-userns", "--die-with-parent"});
  add({"--uid", "65534", "--gid", "65534", "--cap-drop", "ALL", "--hostname", "sandbox"});
  add({"--seccomp", "3", "--file", "4", "/etc/passwd", "--file", "5", "/etc/group"});
  add({"--proc", "/proc"});
  // It would list the names of our keys.
  if (exists(Path("/proc/keys"))) add({"--ro-bind", "/dev/null", "/proc/keys"});
  add(device_options());
  // Where a Kaggle agent looks for its own files.
  add({"--symlink", entry_folder, "/kaggle_simulations/agent"});
  for (const char* scratch : scratch_folders) {
    add({"--size", std::to_string(scratch_bytes), "--tmpfs", scratch});
  }

  std::vector<Mount> mounts = common_mounts(sandbox);
  if (own) mounts.push_back(*own);
  // These are in memory and have no size, so they must not be written to.
  Words sealed{"/"};
  for (const Mount& mount : mounts) {
    add({"--ro-bind-try", mount.source, mount.target});
    for (const Path& covered : showing_through(mount, sandbox.hidden)) {
      std::error_code absent;
      if (is_regular_file(mount.source / covered.lexically_relative(mount.target), absent)) {
        add({"--ro-bind", "/dev/null", covered});
        continue;
      }
      add({"--tmpfs", covered});
      sealed.push_back(covered);
    }
  }
  for (const std::string& each : sealed) add({"--remount-ro", each});

  // Set inside, where the kernel counts only the sandbox's tasks. A limit on address space would
  // break Java and Node, which reserve far more than they use; the one on data is only a backstop.
  add({"--chdir", folder, "prlimit", "--core=0", "--nofile=256", "--memlock=0", "--sigpending=1024",
       fmt::format("--nproc={}", Sandbox::most_tasks + 16),
       fmt::format("--fsize={}", scratch_bytes),
       fmt::format("--data={}", 2 * sandbox.memory_bytes + (std::size_t{1} << 30U)), "--"});
  add(command);
  // bwrap's own environment can be read from inside, so it gets no more than the program does.
  return Launch{
      bubblewrap->path, words, "/", environment_of(sandbox), {*filter, passwd_file, group_file}};
}

Parsed<void> check_is_inside(const Sandbox& sandbox, const std::string& name) {
  if (find_on_path(name, search_path(sandbox))) return {};
  return failure(
      fmt::format("the sandbox has no {}: install it for the whole system, or --share a "
                  "folder that has it in its bin",
                  in_quotes(name)));
}

/// Which step of bwrap's is the first that AppArmor refuses depends on its version.
std::string remedy_for(const std::string& complaint, const Path& settings) {
  int restricted = 0;
  std::ifstream(settings / "apparmor_restrict_unprivileged_userns") >> restricted;
  const auto says = [&](const char* text) { return complaint.find(text) != std::string::npos; };
  if (restricted == 0 || !(says("not permitted") || says("Permission denied"))) {
    return "It needs version 0.8 or later, and leave to make user namespaces";
  }
  return "AppArmor lets only programs with a profile use user namespaces here. Load the profile "
         "for /usr/bin/bwrap, which leaves that rule in force for the rest: `sudo apt install "
         "apparmor-profiles && sudo cp /usr/share/apparmor/extra-profiles/bwrap-userns-restrict "
         "/etc/apparmor.d && sudo systemctl reload apparmor`";
}

}  // namespace

Parsed<void> Sandbox::check(const Path& settings) const {
  const auto launch = boxed(*this, std::nullopt, "/", {"true"});
  if (!launch) return failure(launch.error());
  const Descriptor nowhere(open("/dev/null", O_RDWR));
  Pipe errors = Pipe::open();
  const Spawned trial =
      spawn(*launch, {nowhere.number(), nowhere.number(), errors.writing.number()});
  errors.writing.close();
  if (reap(trial.pid) == 0) return {};
  std::array<char, 400> said{};
  const ssize_t size = read(errors.reading.number(), said.data(), said.size());
  const std::string complaint(
      trimmed(printable({said.data(), static_cast<std::size_t>(std::max<ssize_t>(size, 0))})));
  return failure(fmt::format("bwrap failed ({}). {}", complaint, remedy_for(complaint, settings)));
}

Parsed<Launch> Sandbox::confine_to(const Path& home, const Words& command) const {
  const bool whole = is_directory(home);
  const auto runnable = command.front().find('/') == std::string::npos
                            ? check_is_inside(*this, command.front())
                            : locate_in(home, command).map([](const Launch& /*launch*/) {});
  if (!runnable) return failure(runnable.error());
  const Mount own{home, whole ? Path(entry_folder) : entry_folder / home.filename()};
  return boxed(*this, own, entry_folder, command);
}

bool Sandbox::hides(const Path& folder) const {
  std::error_code absent;
  return std::ranges::any_of(hidden,
                             [&](const Path& each) { return equivalent(each, folder, absent); });
}

Parsed<Launch> Sandbox::confine(const Words& command) const {
  auto launch = locate_in_own_folder(command);
  if (!launch) return launch;
  Words& words = launch->arguments;
  if (Path(launch->path).parent_path() == launch->folder) {
    words.front() = launch->path;
  } else if (const auto inside = check_is_inside(*this, words.front()); !inside) {
    return failure(inside.error());
  }
  std::error_code absent;
  for (std::string& word : words) {
    if (word.starts_with('/') && std::filesystem::is_regular_file(word, absent))
      word = Path(word).lexically_normal();
  }
  const Path file = words[program_word(command)];
  const Path folder = file.parent_path();
  const Path shown = folder == "/" || hides(folder) ? file : folder;
  return boxed(*this, Mount{shown, shown}, folder, words);
}

}  // namespace inarow
