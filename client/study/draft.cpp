#include "client/study/draft.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <functional>
#include <set>
#include <stdexcept>
#include <utility>

#include "common/identity/home.hpp"

namespace inarow::client {
namespace {

/// Without a home folder it is empty. The board then works on, and says that it keeps no copy.
std::filesystem::path drafts_folder() {
  try {
    return user_folder() / "drafts";
  } catch (const std::runtime_error&) {
    return {};
  }
}

std::string lock_of(const std::filesystem::path& draft) { return draft.string() + ".lock"; }

}  // namespace

std::shared_ptr<Draft> Draft::abandoned() {
  std::set<std::filesystem::path, std::greater<>> paths;
  std::error_code absent;
  for (const auto& entry : std::filesystem::directory_iterator(drafts_folder(), absent)) {
    if (entry.path().extension() == ".sgf") paths.insert(entry.path());
  }
  auto draft = std::make_shared<Draft>();
  for (const std::filesystem::path& path : paths) {
    if (!draft->claim(path)) continue;
    // Its board may have dropped it since the folder was listed.
    if (std::filesystem::exists(path, absent)) return draft;
    draft->drop();
  }
  return nullptr;
}

std::error_code Draft::keep(std::string_view sgf) {
  if (path_.empty()) {
    if (const auto error = make_private_folder(drafts_folder())) return error;
    const auto now = std::chrono::system_clock::now().time_since_epoch();
    if (!claim(drafts_folder() / fmt::format("{}.sgf", now.count())))
      return {errno, std::generic_category()};
  }
  return publish_file(path_, sgf, Existing::replace);
}

void Draft::drop() {
  if (path_.empty()) return;
  unlink(path_.c_str());
  unlink(lock_of(path_).c_str());
  release();
}

bool Draft::claim(const std::filesystem::path& path) {
  release();
  lock_ = ::open(lock_of(path).c_str(), O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (lock_ < 0 || flock(lock_, LOCK_EX | LOCK_NB) != 0) return false;
  path_ = path;
  return true;
}

void Draft::release() {
  path_.clear();
  if (lock_ >= 0) close(std::exchange(lock_, -1));
}

}  // namespace inarow::client
