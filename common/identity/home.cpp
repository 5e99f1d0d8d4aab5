#include "common/identity/home.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <stdexcept>

#include "common/identity/secret.hpp"
#include "common/text/decoder.hpp"
#include "common/text/parse.hpp"

namespace inarow {
namespace {

std::filesystem::path from_environment(const char* variable) {
  const char* value = std::getenv(variable);
  return value != nullptr ? value : "";
}

std::error_code last_error() { return {errno, std::generic_category()}; }

}  // namespace

std::filesystem::path user_folder() {
  if (auto own = from_environment("INAROW_HOME"); !own.empty()) return own;
  if (const auto data = from_environment("XDG_DATA_HOME"); data.is_absolute()) {
    return data / "inarow";
  }
  if (const auto home = from_environment("HOME"); !home.empty()) {
    return home / ".local/share/inarow";
  }
  throw std::runtime_error("there is no home folder for your games. Set INAROW_HOME to a folder");
}

std::error_code make_private_folder(const std::filesystem::path& folder) {
  std::error_code error;
  if (std::filesystem::create_directories(folder, error)) {
    std::filesystem::permissions(folder, std::filesystem::perms::owner_all, error);
  }
  return error;
}

void sync_folder(const std::filesystem::path& folder) {
  // Not every file system can sync a folder, and those that cannot have no need to.
  if (const int descriptor = open(folder.c_str(), O_RDONLY | O_CLOEXEC); descriptor >= 0) {
    fsync(descriptor);
    close(descriptor);
  }
}

std::string file_name_for(std::string_view text) {
  std::string name;
  for (const char c : text) {
    const bool plain = is_letter(c) || is_digit(c) || c == '-' || c == '_' || c == '.';
    name += plain ? std::string(1, c) : fmt::format("%{:02x}", static_cast<unsigned char>(c));
  }
  constexpr std::size_t longest = 200;
  if (name.size() > longest) {
    std::uint64_t digest = 0;
    std::memcpy(&digest, hash_token(text).data(), sizeof digest);
    name.resize(longest);
    name += base32(digest, 12);
  }
  return name;
}

std::error_code publish_file(const std::filesystem::path& path, std::string_view text,
                             Existing existing) {
  if (const auto error = make_private_folder(path.parent_path())) return error;
  std::string draft = path.string() + ".XXXXXX";
  const int descriptor = mkstemp(draft.data());
  if (descriptor < 0) return last_error();
  // A hard link would refuse an existing file by itself, but exFAT has none.
  const int folder = open(path.parent_path().c_str(), O_RDONLY | O_CLOEXEC);
  flock(folder, LOCK_EX);
  const bool in_the_way = existing == Existing::keep && access(path.c_str(), F_OK) == 0;
  errno = in_the_way ? EEXIST : ENOSPC;  // A short write sets nothing itself.
  const bool done = !in_the_way &&
                    write(descriptor, text.data(), text.size()) == std::ssize(text) &&
                    fsync(descriptor) == 0 && rename(draft.c_str(), path.c_str()) == 0;
  const std::error_code error = done ? std::error_code() : last_error();
  close(folder);
  close(descriptor);
  unlink(draft.c_str());
  sync_folder(path.parent_path());
  return error;
}

std::string first_word_in(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  return first_word_of(file);
}

}  // namespace inarow
