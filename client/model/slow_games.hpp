#pragma once

#include "client/model/matchmaking.hpp"

namespace inarow::client {

/// The user's games that go on in the background: when to tell of one, and when to open it.
class SlowGames {
 public:
  SlowGames(ServerConnection& server, CurrentGame& game, Matchmaking& matchmaking)
      : server_(server), game_(game), matchmaking_(matchmaking) {}

  /// The most urgent other game that waits for the user, or else the next of this one's series.
  const GameView* next() const;

  /// Those that were there before the user had `arrived` are no news.
  void on_settled(const GameView& view, bool arrived);
  void on_ended(const GameView& view);

 private:
  ServerConnection& server_;
  CurrentGame& game_;
  Matchmaking& matchmaking_;
  /// Those that have settled since they started.
  std::set<GameId> known_;
};

}  // namespace inarow::client
