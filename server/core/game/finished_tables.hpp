#pragma once

#include "server/core/game/offers.hpp"

namespace inarow::server {

/// What becomes of a table after its game: it stays for chat and a rematch, and then it is cleared.
class FinishedTables : private Services {
 public:
  FinishedTables(const Services& services, Tables& tables, Offers& offers)
      : Services(services), tables_(tables), offers_(offers) {}

  void restore(const Recovered& recovered, Instant now);

  /// Settles how long a table stays after its game's end.
  void linger(Table& table, Instant now);
  /// Brings a player back to a finished table that they had left, so that it is among their own.
  void sit_down(Account& account, const Table& table);
  /// The player's last connection has gone. A browser's does at each reload, so it `may_return`.
  void on_left(Account& account, bool may_return);
  /// `table` is gone afterwards.
  void clear(Table& table);

 private:
  void keep(Table& table);
  void leave_last_game(Account& account);

  Tables& tables_;
  Offers& offers_;
};

}  // namespace inarow::server
