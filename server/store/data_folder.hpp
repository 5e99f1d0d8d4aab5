#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>

namespace inarow::server {

/// Names the cause; the next step depends on how the folder was chosen, so the caller adds it.
class UnusableFolder : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A folder that this process alone may write to, for as long as this object lives. The system
/// lets go of the lock however the process ends, so a crash leaves nothing to clean up.
class DataFolder {
 public:
  /// The servers of one PostgreSQL database may share a folder with each other.
  enum class Use : std::uint8_t { alone, shared };

  /// Creates the folder if need be. Returns nothing if another server has it, and throws
  /// UnusableFolder if it cannot be written to.
  static std::optional<DataFolder> lock(const std::filesystem::path& path, Use use = Use::alone);

  /// A second lock on a shared folder, which only servers of the same `database` can have at once.
  /// Returns nothing if those of another have it.
  std::optional<DataFolder> reserve_for(const std::string& database) const;

  /// By whoever has it now, if anyone does. It creates nothing.
  static std::optional<Use> use_of(const std::filesystem::path& path);

  static std::filesystem::path database_in(const std::filesystem::path& path) {
    return path / "inarow.db";
  }

  DataFolder(DataFolder&& other) noexcept;
  DataFolder& operator=(DataFolder&&) = delete;
  ~DataFolder();

  const std::filesystem::path& path() const { return path_; }

 private:
  DataFolder(std::filesystem::path path, int descriptor)
      : path_(std::move(path)), descriptor_(descriptor) {}

  std::filesystem::path path_;
  int descriptor_;
};

}  // namespace inarow::server
