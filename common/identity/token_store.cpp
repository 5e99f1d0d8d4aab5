#include "common/identity/token_store.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <stdexcept>

#include "common/identity/secret.hpp"

namespace inarow {

TokenStore::TokenStore(const std::filesystem::path& home, std::string_view server)
    : folder_(home / "tokens" / file_name_for(server)) {}

std::filesystem::path TokenStore::path_of(const Name& name) const {
  return folder_ / (file_name_for(name.key) + ".token");
}

TokenStore::Token TokenStore::obtain(const Name& name) const {
  const std::filesystem::path path = path_of(name);
  if (access(path.c_str(), F_OK) != 0) {
    const std::string token = make_token();
    if (write(path, token, Existing::keep)) return {token, true};
  }
  const std::string token = first_word_in(path);
  if (token.empty()) {
    throw std::runtime_error(fmt::format(
        "cannot read a token from {}. Restore that file, or use another --name", path.string()));
  }
  return {token, false};
}

bool TokenStore::write(const std::filesystem::path& path, const std::string& token,
                       Existing existing) const {
  const std::error_code error = publish_file(path, token + '\n', existing);
  if (!error || error == std::errc::file_exists) return !error;
  throw std::runtime_error(
      fmt::format("cannot save a token in {}: {}. Set INAROW_HOME to a folder you can write to",
                  folder_.string(), error.message()));
}

std::string TokenStore::find(const Name& name) const { return first_word_in(path_of(name)); }
int TokenStore::count() const {
  int tokens = 0;
  std::error_code absent;
  for (const auto& entry : std::filesystem::directory_iterator(folder_, absent))
    tokens += entry.path().extension() == ".token" ? 1 : 0;
  return tokens;
}

std::string TokenStore::find_next(const Name& name) const {
  return first_word_in(next_path_of(name));
}

void TokenStore::save(const Name& name, const std::string& token) const {
  write(path_of(name), token, Existing::replace);
  unlink(next_path_of(name).c_str());
}

void TokenStore::save_next(const Name& name, const std::string& token) const {
  write(next_path_of(name), token, Existing::replace);
}

void TokenStore::promote_next(const Name& name) const {
  // An account that has been renamed has its token under each of its names.
  const std::string old = find(name);
  const std::string next = find_next(name);
  for (const auto& entry : std::filesystem::directory_iterator(folder_)) {
    const std::filesystem::path& path = entry.path();
    if (path.extension() == ".token" && path != path_of(name) && first_word_in(path) == old)
      write(path, next, Existing::replace);
  }
  std::filesystem::rename(next_path_of(name), path_of(name));
  sync_folder(folder_);
}

void TokenStore::discard_next(const Name& name) const {
  unlink(next_path_of(name).c_str());
  rmdir(folder_.c_str());
  rmdir(folder_.parent_path().c_str());
}

std::optional<Name> TokenStore::usual_name() const {
  const auto name = Name::parse(first_word_in(usual_name_path()));
  return name ? std::optional(*name) : std::nullopt;
}

void TokenStore::set_usual_name(const std::optional<Name>& name) const {
  if (name) {
    write(usual_name_path(), name->text, Existing::replace);
  } else {
    unlink(usual_name_path().c_str());
  }
}

void TokenStore::discard(const Name& name) const { unlink(path_of(name).c_str()); }

}  // namespace inarow
