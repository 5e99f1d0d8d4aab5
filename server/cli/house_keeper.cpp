#include "server/cli/house_keeper.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <filesystem>

#include "common/identity/home.hpp"
#include "common/identity/secret.hpp"
#include "common/text/unicode.hpp"
#include "server/monitoring/journal.hpp"

namespace inarow::server {
namespace {

void log_lines_from(const Descriptor& pipe) {
  std::string text;
  std::array<char, 512> bytes{};
  while (true) {
    // NOLINTNEXTLINE(clang-analyzer-unix.BlockInCriticalSection): it overlooks the unlock.
    const ssize_t size = read(pipe.number(), bytes.data(), bytes.size());
    if (size < 0 && errno == EINTR) continue;
    if (size <= 0) return;
    text.append(bytes.data(), size);
    for (std::size_t end = 0; (end = text.find('\n')) != text.npos; text.erase(0, end + 1)) {
      journal(LogLevel::info, printable(text.substr(0, end)));
    }
  }
}

}  // namespace

Launch HouseKeeper::find_program() {
  std::error_code unknown;
  const auto beside = std::filesystem::read_symlink("/proc/self/exe", unknown).parent_path();
  auto found = locate({(beside / "inarow-bot").string()});
  if (!found) found = locate({"inarow-bot"});
  if (found) return *found;
  throw std::runtime_error("--house needs inarow-bot, beside this program or on PATH");
}

std::string HouseKeeper::secret_in(const std::filesystem::path& data) {
  const std::filesystem::path file = house_secret_in(data);
  const std::error_code error = publish_file(file, make_token() + "\n");
  std::string secret = first_word_in(file);
  if (secret.size() >= 16) return secret;
  throw std::runtime_error(
      error && error != std::errc::file_exists
          ? fmt::format("cannot write {}: {}", file.string(), ascii_lower(error.message()))
          : fmt::format("{} holds no secret of 16 characters or more. Remove it, and a new one is "
                        "made",
                        file.string()));
}

HouseKeeper::HouseKeeper(Launch program, Address server, const std::filesystem::path& data)
    : program_(std::move(program)),
      secret_file_(absolute(house_secret_in(data))),
      server_(std::move(server)),
      thread_([this] { keep(); }) {}

HouseKeeper::~HouseKeeper() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
    // It keeps nothing, so it has nothing to finish.
    if (pid_ > 0) kill(pid_, SIGKILL);
  }
  stop_wanted_.notify_one();
  thread_.join();
}

void HouseKeeper::set_fingerprint(const std::string& fingerprint) {
  const std::lock_guard lock(mutex_);
  server_.fingerprint = fingerprint;
}

void HouseKeeper::keep() {
  using namespace std::chrono_literals;
  std::unique_lock lock(mutex_);
  for (Millis pause = 250ms; !stopping_; pause = std::min<Millis>(2 * pause, 1min)) {
    const Instant began = std::chrono::steady_clock::now();
    try {
      run_once(lock);
    } catch (const std::system_error& error) {
      journal(LogLevel::error, fmt::format("cannot start the house: {}", error.what()));
    }
    if (stopping_) return;
    if (std::chrono::steady_clock::now() - began > 1min) pause = 250ms;
    journal(LogLevel::warning,
            "the house has ended, and starts again in " + format_duration(pause));
    stop_wanted_.wait_for(lock, pause, [this] { return stopping_; });
  }
}

void HouseKeeper::run_once(std::unique_lock<std::mutex>& lock) {
  Launch launch = program_;
  launch.arguments.insert(launch.arguments.end(), {"house", server_.server(), "--attached",
                                                   "--secret-file", secret_file_.string()});
  // Nothing is written to its input. The end of that is how it knows that the server has gone.
  const Pipe input = Pipe::open();
  Pipe output = Pipe::open();
  const int said = output.writing.number();
  const Spawned house = spawn(launch, {input.reading.number(), said, said});
  pid_ = house.pid;
  output.writing.close();
  lock.unlock();
  log_lines_from(output.reading);
  lock.lock();
  reap(std::exchange(pid_, -1));
  if (house.error != 0) throw std::system_error(house.error, std::generic_category());
}

}  // namespace inarow::server
