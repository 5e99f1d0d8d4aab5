#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace inarow {

/// Where the user's tokens and local games live: `$INAROW_HOME`, else `inarow` under
/// `$XDG_DATA_HOME` or `~/.local/share`. It may not exist yet.
std::filesystem::path user_folder();

/// The file in a server's data folder that holds the secret with which its computer signs in.
inline std::filesystem::path house_secret_in(const std::filesystem::path& data) {
  return data / "house.secret";
}

/// Creates `folder` and its parents if need be; a new `folder` is for its owner alone.
std::error_code make_private_folder(const std::filesystem::path& folder);

/// Makes a new or renamed entry of `folder` survive a power cut.
void sync_folder(const std::filesystem::path& folder);

/// `text` as one part of a path, distinct for distinct texts.
std::string file_name_for(std::string_view text);

enum class Existing : std::uint8_t { keep, replace };

/// Puts `text` on disk at `path`, whole or not at all, for its owner alone. A file that is there
/// and is to be kept gives `file_exists`.
std::error_code publish_file(const std::filesystem::path& path, std::string_view text,
                             Existing existing = Existing::keep);

/// Empty if there is none, or the file cannot be read.
std::string first_word_in(const std::filesystem::path& path);

}  // namespace inarow
