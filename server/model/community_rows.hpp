#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "common/identity/name.hpp"
#include "common/identity/secret.hpp"
#include "common/protocol/settings.hpp"

/// What is stored of accounts, and of their moderation.
namespace inarow::server {

/// Counted from 1, without gaps.
enum class PlayerId : std::uint32_t {};

enum class AccountKind : std::uint8_t {
  /// A person's or a bot's. No other kind has a device.
  player,
  /// Its name is kept for the first who enters its tournament with it.
  set_aside,
  /// One of the server's own computer players, as which only the house can sign in.
  house,
  /// It keeps a name that was banned before anybody had it.
  barred,
  /// It stays for the sake of the player's opponents, with no name of theirs in it.
  deleted,
};

struct PlayerRow {
  PlayerId id{};
  Name name;
  bool bot = false;
  AccountKind kind = AccountKind::player;
  bool muted = false;
  /// The reason, which may be empty, if the player is banned.
  std::optional<std::string> ban;
  /// The keys of the names that the player has had, each followed by a space. The player's
  /// client still signs in with one of those.
  std::string former_keys;
  /// Its Argon2id hash with the salt and the cost, or empty.
  std::string password;
  /// 0 for a mute or a ban without an end.
  std::int64_t muted_until_unix_ms = 0;
  std::int64_t banned_until_unix_ms = 0;
  /// One that the player has yet to see.
  std::string warning;
  bool moderator = false;
  bool disqualified = false;
  /// Others have got back what they lost to this disqualified player. It is committed with that.
  bool refunded = false;
  bool no_challenges_from_strangers = false;
  bool no_chat_from_strangers = false;

  bool operator==(const PlayerRow&) const = default;
  /// Whether the player is kept off the leaderboards.
  bool has_no_scores() const { return kind == AccountKind::deleted || disqualified; }
};

/// A token with which a player signs in; or a link, whose code can be exchanged for one once.
struct DeviceRow {
  static constexpr const char* first = "first";

  PlayerId player{};
  std::string id;
  TokenHash token{};
  std::string label;
  std::int64_t added_unix_ms = 0;
  std::int64_t used_unix_ms = 0;
  /// Only a link has this.
  std::int64_t expires_unix_ms = 0;

  bool operator==(const DeviceRow&) const = default;
  bool is_link() const { return expires_unix_ms != 0; }
};

struct DropDevice {
  PlayerId player{};
  std::string id;
};

/// What another player is to someone. The numbers are stored.
enum class Contact : std::uint8_t { stranger = 0, known = 1, blocked = 2 };

/// That of a stranger removes the row.
struct ContactRow {
  PlayerId player{};
  PlayerId other{};
  Contact contact = Contact::stranger;

  bool operator==(const ContactRow&) const = default;
};

/// Without a reason, it lifts the ban.
struct BanRow {
  std::string network;
  std::optional<std::string> reason;
  /// 0 if it has no end.
  std::int64_t until_unix_ms = 0;

  bool operator==(const BanRow&) const = default;
};

struct ChatLine {
  PlayerId by{};
  std::int64_t unix_ms = 0;
  std::string text;

  bool operator==(const ChatLine&) const = default;
};

struct ReportRow {
  int number = 0;
  PlayerId by{};
  PlayerId subject{};
  GameId game;
  std::string text;
  std::vector<ChatLine> chat;
  std::int64_t made_unix_ms = 0;
  std::int64_t closed_unix_ms = 0;
  /// While it is open: whose quota it counts against, if anyone's.
  std::string address;

  bool operator==(const ReportRow&) const = default;
  bool is_open() const { return closed_unix_ms == 0; }
};

struct DropReport {
  int number = 0;
};

/// An order that the operator or a moderator has given.
struct ActionRow {
  /// Counted from 1, without gaps.
  int number = 0;
  std::int64_t unix_ms = 0;
  /// Nothing for the operator.
  std::optional<PlayerId> by;
  std::string verb;
  std::optional<PlayerId> subject;
  std::string words;
  std::int64_t until_unix_ms = 0;

  bool operator==(const ActionRow&) const = default;
};

struct NoticeRow {
  std::string text;
};

}  // namespace inarow::server
