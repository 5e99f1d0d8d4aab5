#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <map>
#include <string>
#include <string_view>

namespace inarow::client {

/// What a match's programs were told and said: `NAME.txt` for each, which a later run adds to. A
/// full one becomes `NAME.old.txt`, so the latest lines are always there.
class Transcripts {
 public:
  explicit Transcripts(std::filesystem::path folder, std::int64_t most_bytes = 16 << 20)
      : folder_(std::move(folder)), most_bytes_(most_bytes) {}

  /// `text` may have several lines. Throws if it cannot write.
  void keep(const std::string& name, int process, std::string_view game, bool sent,
            std::string_view text);

 private:
  std::filesystem::path folder_;
  std::int64_t most_bytes_;
  std::map<std::string, std::ofstream> files_;
};

}  // namespace inarow::client
