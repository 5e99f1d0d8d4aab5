#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <string>

#include "common/io/address/subnet.hpp"
#include "common/protocol/abilities.hpp"
#include "common/protocol/challenge_range.hpp"
#include "server/model/effects.hpp"
#include "server/model/limits.hpp"

namespace inarow::server {

/// One of a player's connections.
struct Presence {
  ConnectionId id{};
  Abilities abilities;
  /// Tells a client that is reconnecting from another client with the same token.
  std::uint64_t instance = 0;
  /// A name has one connection that is not.
  bool shared = false;
  /// The id of the device whose token it has shown, if it has shown one.
  std::string device;
  /// As `Hello.attended`.
  bool attended = false;
  std::optional<ChallengeRange> takes;
};

/// Somebody who has lately challenged a player.
struct Challenger {
  PlayerId player{};
  /// Of the latest challenge.
  SeekId seek{};
  Allowance allowance;
};

struct Account {
  PlayerRow row;
  std::map<Ruleset, ScoreRow> scores;
  /// With the links.
  std::vector<DeviceRow> devices;
  /// Without strangers.
  std::map<PlayerId, Contact> contacts;
  /// Oldest first.
  std::vector<Presence> connections;
  /// Of the latest sign-in since the server started. Until then it counts against no quota.
  Origin origin{.trusted = true};
  std::vector<GameId> live_games;
  /// The finished games whose tables are kept for the player to come back to, oldest first.
  std::vector<GameId> kept_games;
  /// The latest finished game of any other kind, while it is open for chat and a rematch.
  GameId last_game;
  /// The last connection was not a browser's, which comes and goes as a phone is locked.
  bool has_left = false;
  /// The games that the player is ready for, in all tournaments.
  int tournament_waits = 0;
  /// The unfinished tournaments that the player attends, by id.
  std::vector<std::string> tournaments;
  /// Of the player's tournament that ended last. An `Accept` may be on its way, and is no guess.
  std::string spent_code;
  /// Finished games that have not yet paid for a seek, which is then free of the request rate.
  int seek_credits = 0;
  /// One for each thing that an opponent has done which calls for an answer or overtakes a move.
  /// Such a request is then held against nobody, so opponents cannot run a player into the limits.
  int excuses = 0;
  Allowance requests;
  Allowance chat;
  Allowance wrong_codes;
  Allowance challenges_received;
  std::vector<Challenger> challengers;

  PlayerId id() const { return row.id; }
  const std::string& name() const { return row.name.text; }
  bool online() const { return !connections.empty(); }
  /// Those whose tables are still open to the player.
  std::vector<GameId> finished_games() const {
    std::vector<GameId> ids = kept_games;
    if (!last_game.empty()) ids.push_back(last_game);
    return ids;
  }
  bool is(AccountKind kind) const { return row.kind == kind; }
  bool is_house() const { return is(AccountKind::house); }
  /// Only hashes are compared, so the time that it takes says nothing of the token.
  DeviceRow* device_with(const TokenHash& token) {
    const auto found = std::ranges::find_if(devices, [&token](const DeviceRow& each) {
      return !each.is_link() && each.token == token;
    });
    return found == devices.end() ? nullptr : &*found;
  }
  bool has_token(const TokenHash& token) { return device_with(token) != nullptr; }
  const DeviceRow* device(const std::string& id) const {
    const auto found = std::ranges::find(devices, id, &DeviceRow::id);
    return found == devices.end() ? nullptr : &*found;
  }
  /// Without the links.
  std::size_t device_count() const {
    return devices.size() - std::ranges::count_if(devices, &DeviceRow::is_link);
  }
  bool is_online_on(const std::string& device) const {
    return std::ranges::count(connections, device, &Presence::device) > 0;
  }
  Contact contact_with(const Account& other) const {
    const auto found = contacts.find(other.id());
    return found == contacts.end() ? Contact::stranger : found->second;
  }
  std::vector<std::string> former_keys() const;
  void excuse(const Limits& limits) { excuses += excuses < 4 * limits.games ? 1 : 0; }
  ScoreRow score(const Ruleset& rules) const;

  /// To a game that all their clients would misread, a player is away.
  bool is_present_for(const Settings& game) const {
    return std::ranges::any_of(connections,
                               [&](const Presence& each) { return each.abilities.cover(game); });
  }

  bool can_be_called_to(const Settings& game) const {
    return std::ranges::any_of(connections, [&](const Presence& each) {
      return each.attended && each.abilities.cover(game);
    });
  }

  /// Where news of such a game goes: it returns the newest connection, and adds the rest to
  /// `others`.
  ConnectionId reach(const Settings& game, std::vector<ConnectionId>& others) const {
    ConnectionId newest = ConnectionId::none;
    for (const Presence& each : connections) {
      if (!each.abilities.cover(game)) continue;
      if (newest != ConnectionId::none) others.push_back(newest);
      newest = each.id;
    }
    return newest;
  }
};

struct Connection {
  ConnectionId id{};
  Origin origin;
  bool greeted = false;
  bool shared = false;
  Abilities abilities;
  /// Nothing for a guest.
  Account* account = nullptr;
  /// As `Presence::device`.
  std::string device;
  Millis lag{};
  std::vector<GameId> watching;
  /// Tournaments, by id.
  std::vector<std::string> following;
  /// A guest's. A player's is in the account, where reconnecting does not refill it.
  Allowance requests;
  int open_queries = 0;
  std::size_t open_query_bytes = 0;

  /// For events. Replies are seen to by `hide_unknown_games`.
  bool may_see(const Settings& game) const { return abilities.cover(game); }
};

}  // namespace inarow::server
