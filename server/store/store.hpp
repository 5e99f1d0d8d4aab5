#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <stdexcept>

#include "common/io/certificate.hpp"
#include "server/model/rows.hpp"
#include "server/store/source.hpp"

namespace inarow::server {

class Lease;
class Writer;

/// Another program has been writing to the database for some seconds. Nothing has been done.
class DatabaseLocked : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The database's one writer. A database that is damaged, foreign or from a newer version is
/// refused with an exception, and is left as it was.
class Store {
 public:
  enum class Durability : std::uint8_t {
    /// A commit has reached the disk, and survives a power cut.
    power_cut,
    /// A commit survives the end of the process. A power cut may undo the latest, and no others.
    crash,
  };

  /// SQLite's write-ahead log is cut back to this whenever it starts afresh.
  static constexpr std::uintmax_t usual_log_bytes = 8 << 20;

  /// Opens the file at `path`, or creates it. The caller holds the lock on its DataFolder.
  explicit Store(const std::filesystem::path& path, Durability durability = Durability::power_cut);
  /// Opens the PostgreSQL database of `lease`, which has been taken and must outlive this.
  explicit Store(Lease& lease);
  ~Store();

  /// What was stored when it was opened. It can be taken once.
  Recovered take_recovered() { return std::move(recovered_); }
  const Recovered& recovered() const { return recovered_; }

  /// Stores all of `batch` or, throwing, none of it. After sql::Unavailable nobody knows which.
  void commit(std::span<const Write> batch);

  /// The self-signed certificate that is kept with the data, made on first use.
  Certificate certificate();

  const Source& source() const { return source_; }
  /// Null for a file.
  Lease* lease() const { return lease_; }

 private:
  /// Runs `work` in a transaction that only the holder of the database can commit.
  template <class Work>
  void transact(Work work);

  Source source_;
  Lease* lease_ = nullptr;
  Recovered recovered_;
  std::unique_ptr<sql::Connection> database_;
  std::unique_ptr<Writer> writer_;
};

}  // namespace inarow::server
