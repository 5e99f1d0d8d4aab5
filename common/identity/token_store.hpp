#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "common/identity/home.hpp"
#include "common/identity/name.hpp"

namespace inarow {

/// A user's tokens for one server: a file for each name, readable by the user alone.
class TokenStore {
 public:
  struct Token {
    std::string text;
    bool is_new = false;
  };

  /// `server` is its pinned fingerprint or else its address, never what it says of itself.
  TokenStore(const std::filesystem::path& home, std::string_view server);

  /// The token for `name`. A new one is safely on disk before it is returned, so that no crash can
  /// leave a name claimed by a token that nobody has.
  Token obtain(const Name& name) const;

  /// Empty if there is none.
  std::string find(const Name& name) const;
  void save(const Name& name, const std::string& token) const;
  /// How many names have one.
  int count() const;

  /// While a token is being replaced, the new one waits in a file of its own.
  std::string find_next(const Name& name) const;
  void save_next(const Name& name, const std::string& token) const;
  void promote_next(const Name& name) const;
  /// Also removes the folders that this leaves empty.
  void discard_next(const Name& name) const;

  /// The name to use on that server when none is given.
  std::optional<Name> usual_name() const;
  void set_usual_name(const std::optional<Name>& name) const;

  /// Removes a token that turned out to open nothing.
  void discard(const Name& name) const;

  std::filesystem::path path_of(const Name& name) const;

 private:
  std::filesystem::path next_path_of(const Name& name) const { return path_of(name) += ".next"; }
  std::filesystem::path usual_name_path() const { return folder_ / "usual.name"; }
  /// Returns false for a file that is there and is to be kept.
  bool write(const std::filesystem::path& path, const std::string& token, Existing existing) const;

  std::filesystem::path folder_;
};

}  // namespace inarow
