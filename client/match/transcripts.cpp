#include "client/match/transcripts.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <cerrno>
#include <chrono>

#include "client/match/match_files.hpp"
#include "common/text/unicode.hpp"

namespace inarow::client {

void Transcripts::keep(const std::string& name, int process, std::string_view game, bool sent,
                       std::string_view text) {
  const std::filesystem::path path = folder_ / (name + ".txt");
  std::ofstream& file = files_[name];
  if (!file.is_open()) {
    create_directories(folder_);
    file.open(path, std::ios::app | std::ios::ate);
  }
  const auto now = std::chrono::floor<Millis>(std::chrono::system_clock::now().time_since_epoch());
  const std::string start =
      fmt::format("{:%FT%T}.{:03}Z #{} {} {} ", fmt::gmtime(now.count() / 1000), now.count() % 1000,
                  process, game.empty() ? "-" : game, sent ? '>' : '<');
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    file << start << printable(line, line.size()) << '\n';
  }
  if (!file.flush()) throw cannot_write(path, errno);
  if (file.tellp() < most_bytes_) return;
  file.close();
  std::filesystem::rename(path, folder_ / (name + ".old.txt"));
}

}  // namespace inarow::client
