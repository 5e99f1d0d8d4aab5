#pragma once

#include "server/core/game/endings.hpp"
#include "server/core/game/time_served.hpp"

namespace inarow::server {

/// Runs the games in play: it starts them, stores and announces each change of the board, starts
/// each turn's clock, and notes who is present.
class Referee : private Services {
 public:
  Referee(const Services& services, Tables& tables, Audience& audience, Offers& offers,
          Endings& endings, FirstMoves& first_moves)
      : Services(services),
        tables_(tables),
        audience_(audience),
        offers_(offers),
        endings_(endings),
        first_moves_(first_moves) {}

  void restore(const Recovered& recovered, Instant now);

  /// Gives `header` its id and its time, and plays the legal moves of `opening`.
  Table& start(GameHeader header, std::span<const Cell> opening, Instant now,
               std::vector<LadderSeat> ladder_seats = {});

  /// These two may exchange the players' sides.
  Refusable<> move(Table& table, Side side, const v1::Move& move, Instant now);
  void take_back(Table& table, Side asker, Instant now);

  /// A player has signed in, or has lost a connection.
  void on_arrived(const Connection& connection, Instant now);
  void on_left(const Account& account, Instant now);

  void start_turn(const TurnStart& turn, Instant now);

  /// The time served is what slow games' clocks go by, so it is stored now and then.
  Instant next_deadline() const {
    return tables_.slow_games() > 0 ? served_.next_deadline() : never;
  }
  void expire(Instant now);

 private:
  Table& seat(GameRow row);
  Refusable<> play(Table& table, const Act& act, Instant now);
  void mark_away(Table& table, Side side, Instant now);
  /// After each write of a game in play.
  void begin_turn(Table& table, Instant now);
  void announce_turn(Table& table);

  Tables& tables_;
  Audience& audience_;
  Offers& offers_;
  Endings& endings_;
  FirstMoves& first_moves_;

  TimeServed served_;
};

}  // namespace inarow::server
