#include "client/home/kept_games.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>

#include "common/identity/home.hpp"
#include "common/session/to_record.hpp"

namespace inarow::client {
namespace {

constexpr std::string_view kept_suffix = ".game";

std::filesystem::path history_folder() { return user_folder() / "history"; }

/// Whether it has written the file, which it leaves alone if it is there.
Parsed<bool> write_once(const std::filesystem::path& path, std::string_view text) {
  std::error_code error;
  if (std::filesystem::exists(path, error)) return false;
  error = publish_file(path, text);
  if (!error || error == std::errc::file_exists) return !error;
  return failure(fmt::format("cannot write {}: {}", path.string(), ascii_lower(error.message())));
}

}  // namespace

Parsed<bool> keep_game(const v1::Game& game) {
  const auto record = to_record(game);
  if (!record || record->ending.result > Result::draw || record->ending.reason == Reason::unknown)
    return false;
  return write_once(history_folder() / fmt::format("{:015}-{}{}",
                                                   std::max<std::int64_t>(record->ended_unix_ms, 0),
                                                   file_name_for(game.id()), kept_suffix),
                    game.SerializeAsString());
}

std::vector<std::filesystem::path> kept_game_files() {
  std::vector<std::filesystem::path> files;
  std::error_code absent;
  for (const auto& entry : std::filesystem::directory_iterator(history_folder(), absent)) {
    if (entry.path().extension() == kept_suffix &&
        !entry.path().filename().string().starts_with('.')) {
      files.push_back(entry.path());
    }
  }
  std::ranges::sort(files);
  return files;
}

v1::Game read_kept_game(const std::filesystem::path& file) {
  std::ifstream bytes(file, std::ios::binary);
  v1::Game game;
  if (game.ParseFromIstream(&bytes) && to_record(game)) return game;
  throw std::runtime_error(file.string() + " is not a whole game. Move it away");
}

Parsed<std::string> save_record(const v1::Game& game) {
  std::string name = fmt::format("inarow-{}.jsonl", file_name_for(game.id()));
  return to_record(game)
      .map([](const Record& record) { return to_json_line(record); })
      .and_then([&name](const std::string& line) {
        return write_once(std::filesystem::path(".") / name, fmt::format("{}\n", trimmed(line)));
      })
      .map([&name](bool /*is_new*/) { return name; });
}

}  // namespace inarow::client
