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

std::optional<DataFolder> DataFolder::lock(const std::filesystem::path& path, Use use) {
  const int kind = use == Use::alone ? LOCK_EX : LOCK_SH;
  std::error_code error = make_private_folder(path);
  if (!error) {
    DataFolder folder(path, open((path / "lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600));
    if (folder.descriptor_ >= 0 && flock(folder.descriptor_, kind | LOCK_NB) == 0) return folder;
    error = {errno, std::generic_category()};
  }
  if (error == std::errc::operation_would_block) return std::nullopt;
  throw UnusableFolder(fmt::format("cannot write to the data folder {}: {}", path.string(),
                                   ascii_lower(error.message())));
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
