#pragma once

#include "client/model/matchmaking.hpp"

namespace inarow::client {

/// Offers of another game at the user's finished tables, which reach them wherever they are.
class Rematches {
 public:
  Rematches(ServerConnection& server, CurrentGame& game, Matchmaking& matchmaking)
      : server_(server), game_(game), matchmaking_(matchmaking) {}

  /// A game other than the current one whose opponent waits for an answer, unless the user is in a
  /// game that cannot wait.
  const GameView* to_answer() const;
  void answer(const GameId& id, const v1::Offer& offer, bool accept);
  /// The user's own offer is open in that game.
  bool can_withdraw(const GameId& id) const;
  void withdraw(const GameId& id);

  /// What has become of the offers and the chat during an outage is asked for.
  void on_reconnected();
  void on_offer_elsewhere(const GameId& id);
  void on_offered(const GameView& view) const;
  /// An offer that had to wait for the end of a game is told again.
  void on_game_ended() const;

 private:
  void announce(const GameView& view) const;

  ServerConnection& server_;
  CurrentGame& game_;
  Matchmaking& matchmaking_;
};

}  // namespace inarow::client
