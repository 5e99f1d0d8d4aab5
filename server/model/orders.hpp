#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "common/identity/name.hpp"
#include "common/io/address/subnet.hpp"

/// What the operator can tell a running server, and what it answers. Moderators give some of the
/// same orders.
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
struct ListReports {
  std::string after;
};
struct ListActions {
  std::string after;
};

// Each of the rest is logged under its `verb`, with its `words` and its `term`. A term of 0 has no
// end.
struct Kick {
  static constexpr const char* verb = "kick";
  Who who;
  std::string words;
};
struct Ban {
  static constexpr const char* verb = "ban";
  Who who;
  std::string words;
  Millis term{};
};
struct Unban {
  static constexpr const char* verb = "unban";
  Who who;
};
struct Mute {
  static constexpr const char* verb = "mute";
  Name name;
  std::string words;
  Millis term{};
};
struct Unmute {
  static constexpr const char* verb = "unmute";
  Name name;
};
struct Warn {
  static constexpr const char* verb = "warn";
  Name name;
  std::string words;
};
struct Disqualify {
  static constexpr const char* verb = "disqualify";
  Name name;
  std::string words;
};
struct Close {
  static constexpr const char* verb = "close";
  int report = 0;
  std::string words;
};
struct Appoint {
  static constexpr const char* verb = "moderator";
  Name name;
};
struct Demote {
  static constexpr const char* verb = "demote";
  Name name;
};
struct Add {
  static constexpr const char* verb = "add";
  Name name;
  std::string token;
};
struct Rename {
  static constexpr const char* verb = "rename";
  Name name;
  Name new_name;
};
struct Delete {
  static constexpr const char* verb = "delete";
  Name name;
};
struct ResetToken {
  static constexpr const char* verb = "reset-token";
  Name name;
  std::string token;
};
struct Link {
  static constexpr const char* verb = "link";
  Name name;
  std::string code;
};
/// A game or a tournament.
struct Abort {
  static constexpr const char* verb = "abort";
  std::string id;
};
struct Announce {
  static constexpr const char* verb = "announce";
  std::string words;
};
/// Without words, it takes the notice down.
struct Notice {
  static constexpr const char* verb = "notice";
  std::string words;
};
struct Drain {
  static constexpr const char* verb = "drain";
};

}  // namespace order

using Order =
    std::variant<order::ListPlayers, order::ListGames, order::ListBans, order::ListReports,
                 order::ListActions, order::Kick, order::Ban, order::Unban, order::Mute,
                 order::Unmute, order::Warn, order::Disqualify, order::Close, order::Appoint,
                 order::Demote, order::Add, order::Rename, order::Delete, order::ResetToken,
                 order::Link, order::Abort, order::Announce, order::Notice, order::Drain>;

struct Report {
  using Value = std::variant<std::string, std::int64_t, bool, std::vector<std::string>>;

  /// What was done, as a sentence.
  std::string message;
  std::vector<std::string> columns;
  std::vector<std::vector<Value>> rows;
  /// If the list goes on: the `after` that gets its next part.
  std::string next;
  /// As `Welcome.page`, for making a link.
  std::string page;
};

}  // namespace inarow::server
