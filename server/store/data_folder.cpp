#include "server/store/data_folder.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <utility>

#include "common/identity/home.hpp"
#include "common/text/parse.hpp"

namespace inarow::server {
namespace {

UnusableFolder unusable(const std::filesystem::path& path, std::error_code error) {
  return UnusableFolder{fmt::format("cannot write to the data folder {}: {}", path.string(),
                                    ascii_lower(error.message()))};
}

}  // namespace

std::optional<DataFolder> DataFolder::lock(const std::filesystem::path& path, Use use) {
  const int kind = use == Use::alone ? LOCK_EX : LOCK_SH;
  std::error_code error = make_private_folder(path);
  if (!error) {
    DataFolder folder(path, open((path / "lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600));
    if (folder.descriptor_ >= 0 && flock(folder.descriptor_, kind | LOCK_NB) == 0) return folder;
    error = {errno, std::generic_category()};
  }
  if (error == std::errc::operation_would_block) return std::nullopt;
  throw unusable(path, error);
}

std::optional<DataFolder> DataFolder::reserve_for(const std::string& database) const {
  DataFolder folder(path_, open((path_ / "database").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600));
  const int file = folder.descriptor_;
  // Whoever finds it free writes in it. A lock is let go of as it changes, so they read it too.
  const bool is_named =
      file >= 0 && (flock(file, LOCK_EX | LOCK_NB) != 0 ||
                    (ftruncate(file, 0) == 0 &&
                     write(file, database.data(), database.size()) == std::ssize(database)));
  std::string named(database.size() + 1, '\0');
  const ssize_t size =
      is_named && flock(file, LOCK_SH) == 0 ? pread(file, named.data(), named.size(), 0) : -1;
  if (size < 0) throw unusable(path_, {errno, std::generic_category()});
  if (named.substr(0, size) != database) return std::nullopt;
  return folder;
}

std::optional<DataFolder::Use> DataFolder::use_of(const std::filesystem::path& path) {
  const DataFolder folder(path, open((path / "lock").c_str(), O_RDONLY | O_CLOEXEC));
  if (folder.descriptor_ < 0 || flock(folder.descriptor_, LOCK_EX | LOCK_NB) == 0)
    return std::nullopt;
  return flock(folder.descriptor_, LOCK_SH | LOCK_NB) == 0 ? Use::shared : Use::alone;
}

DataFolder::DataFolder(DataFolder&& other) noexcept
    : path_(std::move(other.path_)), descriptor_(std::exchange(other.descriptor_, -1)) {}

DataFolder::~DataFolder() {
  if (descriptor_ >= 0) close(descriptor_);
}

}  // namespace inarow::server
