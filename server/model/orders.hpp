#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "common/identity/name.hpp"
#include "common/io/address/subnet.hpp"

/// What the operator can tell a running server, and what it answers.
namespace inarow::server {

namespace order {

using Who = std::variant<Name, Subnet>;

// A list goes on from `after`, which is the `next` of its part before.
struct ListPlayers {
  std::string after;
};
struct ListGames {
  std::string after;
};
struct ListBans {
  std::string after;
};
struct Kick {
  Who who;
  std::string reason;
};
struct Ban {
  Who who;
  std::string reason;
};
struct Unban {
  Who who;
};
struct Mute {
  Name name;
  bool muted = true;
};
struct Add {
  Name name;
  std::string token;
};
struct Rename {
  Name name;
  Name new_name;
};
struct Delete {
  Name name;
};
struct ResetToken {
  Name name;
  std::string token;
};
/// A game or a tournament.
struct Abort {
  std::string id;
};
struct Announce {
  std::string text;
};
struct Drain {};

}  // namespace order

using Order =
    std::variant<order::ListPlayers, order::ListGames, order::ListBans, order::Kick, order::Ban,
                 order::Unban, order::Mute, order::Add, order::Rename, order::Delete,
                 order::ResetToken, order::Abort, order::Announce, order::Drain>;

struct Report {
  using Value = std::variant<std::string, std::int64_t, bool>;

  /// What was done, as a sentence.
  std::string message;
  std::vector<std::string> columns;
  std::vector<std::vector<Value>> rows;
  /// If the list goes on: the `after` that gets its next part.
  std::string next;
};

}  // namespace inarow::server
