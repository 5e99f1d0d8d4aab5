#pragma once

#include "server/core/game/finished_tables.hpp"
#include "server/core/game/first_moves.hpp"

namespace inarow::server {

/// A game that has ended, for those who have more to do about it.
struct FinishedGame {
  GameHeader header;
  Result result;
  bool walkover = false;
  /// The next game of its series, if that is to begin by itself.
  std::optional<GameHeader> sequel;
};

/// Every game ends here. It is scored, stored and announced, and its table is left to linger.
class Endings : private Services {
 public:
  /// Games that the server starts or ends unasked get this long for each unit of their weight.
  static constexpr std::chrono::microseconds pace{250};

  Endings(const Services& services, Tables& tables, Audience& audience,
          FinishedTables& finished_tables, FirstMoves& first_moves)
      : Services(services),
        tables_(tables),
        audience_(audience),
        finished_tables_(finished_tables),
        first_moves_(first_moves) {}

  void finish(Table& table, Ending ending, Instant now);
  /// The player calls it off before their first move.
  void abort(Table& table, Side by, Instant now);
  /// Ends a tournament's game that is not to be played, and so counts nowhere else.
  void award(Table& table, Ending ending, Instant now);

  /// Thousands of games can fall due at one moment, so they end a few at a time. Before a player
  /// acts in a game, this must therefore look at it.
  void end_if_overdue(Table& table, Instant now);
  /// When the next overdue game may be ended.
  Instant allowed_at() const { return overdue_.allowed_at(pace_of_overdue); }

  /// Has the games of a banned player, or those played from these addresses, lost in a moment.
  /// Returns how many there are.
  int expel(const Account& account);
  int expel(const std::set<std::string>& addresses);

  /// The games since the last call that have a sequel, belong to a tournament, or have kept a
  /// player from one.
  std::vector<FinishedGame> take_finished() { return std::exchange(finished_, {}); }

 private:
  static constexpr Rate pace_of_overdue{Millis{4} / pace, Millis{4}};

  /// `quitter` is whoever gave the game up, if anyone did.
  void end(Table& table, Ending ending, bool walkover, std::optional<Side> quitter, Instant now);
  bool may_play_again(const Table& table, Instant now) const;
  void expel(Table& table, Side side);

  Tables& tables_;
  Audience& audience_;
  FinishedTables& finished_tables_;
  FirstMoves& first_moves_;
  Allowance overdue_;
  std::vector<FinishedGame> finished_;
};

}  // namespace inarow::server
