#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/io/address/address.hpp"

namespace inarow::client {

/// Where the user has something unfinished: games on a server, or with a code in the address, a
/// series or a tournament. It is a hint, and the server has the last word.
struct Bookmark {
  Address address;
  /// Nothing for the login name.
  std::optional<std::string> name;
  /// "connect4, 5+3, rated, against bo"
  std::string what;
  /// There are slow games, or invitations to some.
  bool slow = false;

  /// In place of any with the same address and name.
  void save() const;
  void erase() const;
};

/// The latest first.
std::vector<Bookmark> bookmarks();

}  // namespace inarow::client
