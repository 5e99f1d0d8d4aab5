#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "common/text/parse.hpp"

namespace inarow::bot {

/// A file's name without its `.zip`, `.tar.gz` or the like. Empty if it has none.
std::string archive_stem(const std::filesystem::path& file);

/// By its name, since a `.jar` or a model's weights are archives by their bytes.
bool is_archive(const std::filesystem::path& file);

/// A folder for this process alone, which goes when it ends, or after a kill, when the next one
/// makes its own. It is in the user's folder, which the sandbox hides.
const std::filesystem::path& scratch_folder();

/// Writes untrusted files, within limits on all that it writes, and only below the folders that it
/// is given. A refusal is a clause.
class Unpacker {
 public:
  struct Limits {
    std::int64_t bytes = 0;
    int files = 0;
  };

  explicit Unpacker(Limits limits) : limits_(limits) {}

  Parsed<void> unpack(const std::filesystem::path& file, const std::filesystem::path& folder);
  /// A plain file, or those of a folder.
  Parsed<void> copy(const std::filesystem::path& from, const std::filesystem::path& to);

 private:
  /// These two throw.
  void read_members(const std::filesystem::path& file, const std::filesystem::path& folder);
  void charge(std::uintmax_t bytes, std::ptrdiff_t files = 0);

  Limits limits_;
  std::uintmax_t bytes_ = 0;
  std::ptrdiff_t files_ = 0;
};

}  // namespace inarow::bot
