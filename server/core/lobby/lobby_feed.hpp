#pragma once

#include <functional>
#include <map>

#include "server/core/accounts/account.hpp"

namespace inarow::server {

/// Keeps those who follow the lobby up to date. It looks at the lobby by the clock, a few followers
/// at a time, so its cost is bounded however fast the lobby changes and however many follow it.
class LobbyFeed {
 public:
  using Describe = std::function<v1::Lobby(const Abilities&)>;

  LobbyFeed(Describe describe, Effects& effects)
      : describe_(std::move(describe)), effects_(effects) {}

  /// Returns the lobby as it stands.
  v1::Lobby follow(const Connection& connection, Instant now);
  void unfollow(const Connection& connection);

  void expire(Instant now);
  Instant next_deadline() const { return followers_.empty() ? never : next_step_; }
  std::size_t size() const { return followers_.size(); }

 private:
  /// Those with the same abilities are neighbours, and share one message.
  using Follower = std::pair<Abilities, ConnectionId>;

  Describe describe_;
  Effects& effects_;
  /// With the hash of what each was last sent.
  std::map<Follower, std::size_t> followers_;
  /// The last who has had their turn in this round.
  Follower served_;
  Instant next_step_;
  Instant next_round_;
};

}  // namespace inarow::server
