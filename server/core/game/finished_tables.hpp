#pragma once

#include "server/core/game/offers.hpp"

namespace inarow::server {

/// What becomes of a table after its game: it stays for chat and a rematch, and then it is cleared.
class FinishedTables : private Services {
 public:
  FinishedTables(const Services& services, Tables& tables, Offers& offers)
      : Services(services), tables_(tables), offers_(offers) {}

  /// The last game of an invitation, which ended that long ago.
  void restore(const FinishedGameRow& row, Millis age, Instant now);

  /// Settles how long a table stays after its game's end.
  void linger(Table& table, Instant now);
  /// A player who does anything at a finished table that is kept is back at it.
  void sit_down(Account& account, Table& table);
  /// The same for one who only looks at it, unless that would cost them an offer at another.
  void look_at(Account& account, Table& table);
  /// The player's last connection has gone. A browser's does at each reload, so it `keeps_table`.
  void on_left(Account& account, bool keeps_table);
  /// `table` is gone afterwards.
  void clear(Table& table);

 private:
  bool has_company(const Account& account);
  void keep(Table& table, Instant until);
  void leave_last_game(Account& account);
  void leave_offers(const Account& account, Table& table);

  Tables& tables_;
  Offers& offers_;
};

}  // namespace inarow::server
