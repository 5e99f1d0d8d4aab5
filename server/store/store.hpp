#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <stdexcept>

#include "server/model/rows.hpp"

namespace inarow::server {

/// Another program has been writing to the database for some seconds. Nothing has been done.
class DatabaseLocked : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The database's one writer. Whoever makes it holds the lock on its DataFolder.
class Store {
 public:
  enum class Durability : std::uint8_t {
    /// A commit has reached the disk, and survives a power cut.
    power_cut,
    /// A commit has reached the system, and survives the end of the process.
    crash,
  };

  /// The write-ahead log is cut back to this whenever it starts afresh.
  static constexpr std::uintmax_t usual_log_bytes = 8 << 20;

  /// Opens the database at `path`, or creates it. One that is damaged, foreign or from a newer
  /// version is refused with an exception, and is left as it was.
  explicit Store(const std::filesystem::path& path, Durability durability = Durability::power_cut);
  ~Store();

  /// What was stored when it was opened. It can be taken once.
  Recovered take_recovered() { return std::move(recovered_); }
  const Recovered& recovered() const { return recovered_; }

  /// Stores all of `batch` or, throwing, none of it.
  void commit(std::span<const Write> batch);

  const std::filesystem::path& path() const { return path_; }

 private:
  class Writer;

  std::filesystem::path path_;
  Recovered recovered_;
  std::unique_ptr<Writer> writer_;
};

}  // namespace inarow::server
