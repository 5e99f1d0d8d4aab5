#include "bot/play/entrant_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>

#include "common/identity/secret.hpp"

namespace inarow::bot {
namespace {

namespace fs = std::filesystem;

/// Its programs may be links.
Paths files_of(const Entrant& entrant, Reach reach) {
  if (!entrant.home.empty()) return files_under(entrant.home);
  const Words& command = entrant.command;
  Paths files;
  for (std::size_t index = 0; index < command.size(); ++index) {
    const bool is_main = index == program_word(command);
    fs::path file = command[index];
    if (reach == Reach::inputs && index == 0) {
      if (!is_main && is_installed(file)) continue;
      if (const auto launch = locate(command)) file = launch->path;
    }
    std::error_code absent;
    const fs::path real = canonical(file, absent);
    const bool counts = reach == Reach::inputs
                            ? file.extension() != ".log"
                            : is_program(real) || (is_main && reach == Reach::code);
    if (counts && is_regular_file(real, absent)) files.push_back(file);
  }
  return files;
}

}  // namespace

bool is_litter(const fs::path& path) {
  const std::string name = path.filename().string();
  return name.starts_with('.') || name.ends_with('~') || name == "__MACOSX" ||
         name == "__pycache__";
}

fs::file_type type_of(const fs::path& path) {
  std::error_code unreadable;
  return symlink_status(path, unreadable).type();
}

Paths listing_of(const fs::path& folder, std::error_code& error) {
  Paths paths;
  for (const auto& entry : fs::directory_iterator(folder, error)) {
    if (!is_litter(entry.path())) paths.push_back(entry.path());
  }
  std::ranges::sort(paths);
  return paths;
}

Paths files_under(const fs::path& root) {
  std::error_code unreadable;
  Paths files;
  for (Paths left{root}; !left.empty();) {
    const fs::path path = left.back();
    left.pop_back();
    if (type_of(path) == fs::file_type::regular) files.push_back(path);
    if (type_of(path) != fs::file_type::directory) continue;
    std::ranges::copy(listing_of(path, unreadable), std::back_inserter(left));
  }
  std::ranges::sort(files);
  return files;
}

Words interpreter_of(const fs::path& file) {
  const std::string extension = ascii_lower(file.extension().string());
  if (extension == ".py") return {"python3"};
  if (extension == ".js" || extension == ".mjs" || extension == ".cjs") return {"node"};
  if (extension == ".jar") return {"java", "-jar"};
  if (extension == ".java") return {"java"};
  return {};
}

bool is_program(const fs::path& file) {
  if (type_of(file) != fs::file_type::regular) return false;
  if (!interpreter_of(file).empty()) return true;
  const std::string line = head_of(file);
  return line.starts_with("\177ELF") ? file.extension() != ".o" && file.extension() != ".so"
                                     : line.find("#!") < 8;
}

Paths parts_of(const Entrant& entrant) {
  if (!entrant.home.empty()) return {entrant.home};
  Paths parts;
  std::error_code absent;
  for (const fs::path word : entrant.command) {
    if (is_regular_file(word, absent) || is_directory(word, absent)) parts.push_back(word);
  }
  return parts;
}

std::string version_of(const Entrant& entrant, Reach reach) {
  std::string digest;
  std::string piece(std::size_t{64} << 10U, '\0');
  for (const fs::path& file : files_of(entrant, reach)) {
    digest = digest_of(digest.append(file.filename().string()));
    std::ifstream stream(file, std::ios::binary);
    while (stream.read(piece.data(), std::ssize(piece)).gcount() > 0) {
      digest = digest_of(digest.append(piece, 0, stream.gcount()));
    }
  }
  return digest;
}

std::string stamp_of(const Paths& roots) {
  std::string stamp;
  std::error_code gone;
  for (const fs::path& root : roots) {
    for (const fs::path& file : files_under(root)) {
      stamp += fmt::format("{} {} {} {};", file.string(), file_size(file, gone),
                           last_write_time(file, gone).time_since_epoch().count(),
                           static_cast<unsigned>(status(file, gone).permissions()));
    }
  }
  return digest_of(stamp);
}

std::string stamp_of(const Entrant& entrant) { return stamp_of(parts_of(entrant)); }

}  // namespace inarow::bot
