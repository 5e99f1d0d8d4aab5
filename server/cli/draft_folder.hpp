#pragma once

#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <system_error>

#include "common/identity/home.hpp"

namespace inarow::server {

/// A folder beside the destination, which takes that name once it is complete and is else removed.
class DraftFolder {
 public:
  explicit DraftFolder(std::filesystem::path destination) : destination_(std::move(destination)) {
    std::filesystem::create_directories(destination_.parent_path());
    std::string name = destination_.string() + ".partial-XXXXXX";
    if (mkdtemp(name.data()) == nullptr) throw std::system_error(errno, std::generic_category());
    path_ = name;
  }
  ~DraftFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }
  DraftFolder(const DraftFolder&) = delete;
  DraftFolder& operator=(const DraftFolder&) = delete;

  const std::filesystem::path& path() const { return path_; }

  void publish() const {
    sync_folder(path_);
    // The system refuses this if the destination has come to hold anything meanwhile.
    std::filesystem::rename(path_, destination_);
    sync_folder(destination_.parent_path());
  }

 private:
  std::filesystem::path destination_;
  std::filesystem::path path_;
};

}  // namespace inarow::server
