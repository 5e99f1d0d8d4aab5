#pragma once

#include "client/model/matchmaking.hpp"

namespace inarow::client {

/// What the user knows of the server's lobby, and what it suggests that they play.
class LobbyView {
 public:
  LobbyView(ServerConnection& server, const LocalHistory& history, const Matchmaking& matchmaking)
      : server_(server), history_(history), matchmaking_(matchmaking) {}

  /// As last heard.
  const v1::Lobby& news() const { return lobby_; }
  /// Rises when that changes, or the challenges that are listed among its seeks.
  int version() const { return version_ + matchmaking_.challenge_changes(); }
  /// What is played here, the likeliest for the user first; or for `player`, if that is known.
  std::vector<Ruleset> likely_rules(const std::string& player) const;

  /// Keeps `news` up to date.
  void follow();
  void unfollow();

  void on_online();
  void on_news(const v1::Lobby& lobby);
  /// The user has a new seek, and may like to hear of others.
  void on_own_seek();

 private:
  void tell_of_alternatives();

  ServerConnection& server_;
  const LocalHistory& history_;
  const Matchmaking& matchmaking_;
  v1::Lobby lobby_;
  int version_ = 0;
  bool following_ = false;
  /// What has been said of the alternatives to our seek.
  std::set<std::string> suggested_;
};

}  // namespace inarow::client
