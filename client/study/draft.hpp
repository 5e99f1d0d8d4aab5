#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <system_error>

namespace inarow::client {

/// Unsaved work in the user's folder, which outlives the program however that ends. A lock file
/// beside it shows whether a board still has it open.
class Draft {
 public:
  Draft() = default;
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() { release(); }

  /// Takes over the latest that no board has open, if there is one.
  static std::shared_ptr<Draft> abandoned();

  /// Empty while nothing is kept.
  const std::filesystem::path& path() const { return path_; }
  std::error_code keep(std::string_view sgf);
  void drop();

 private:
  bool claim(const std::filesystem::path& path);
  void release();

  std::filesystem::path path_;
  int lock_ = -1;
};

}  // namespace inarow::client
