#pragma once

#include <deque>
#include <functional>
#include <map>

#include "bot/coach/past_game.hpp"
#include "common/protocol/wire.hpp"

namespace inarow::client {

/// Every game that counted on this user's embedded servers, in the order they ended. It reads a
/// page at a time, beside any server that is running.
void for_each_local_game(const std::function<void(const v1::Game&)>& visit);

/// Those, and among them the user's games from other people's servers.
void for_each_own_game(const std::function<void(const v1::Game&)>& visit);

/// The latest few thousand of all those, newest first.
v1::GameList latest_own_games();

/// The sum of the local games for each ruleset, best first. Local games are casual and have no
/// stored ratings, so these are what the games would have made of them.
std::map<Ruleset, v1::Leaderboard> local_scores();

/// The user's game with that id, or without one the last. Throws if there is none.
PastGame own_game(const GameId& id);

/// The local games and scores as they are now, given out as a server would.
class LocalLists {
 public:
  LocalLists();

  /// What has been played, the latest first.
  const std::vector<Ruleset>& rulesets() const { return rulesets_; }

  /// Answers a GetLeaderboard or a GetHistory, in one page.
  v1::ServerMessage reply(const v1::ClientMessage& request) const;

 private:
  std::vector<Ruleset> rulesets_;
  /// The latest first, each with the ratings that it would have made.
  std::deque<v1::Game> games_;
  std::map<Ruleset, v1::Leaderboard> scores_;
};

}  // namespace inarow::client
