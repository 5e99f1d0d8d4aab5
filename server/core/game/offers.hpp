#pragma once

#include <functional>

#include "server/core/game/audience.hpp"
#include "server/core/game/tables.hpp"

namespace inarow::server {

/// Opens and closes the one offer that a table may have: of a draw, a takeback or a rematch.
class Offers : private Services {
 public:
  Offers(const Services& services, Tables& tables, Audience& audience)
      : Services(services), tables_(tables), audience_(audience) {}

  /// It takes the place of any other. Only a rematch has use for `terms` and its maker's `address`.
  void open(Table& table, Side by, v1::OfferKind kind, const Settings& terms,
            const std::string& address, Instant now);
  void restore(Table& table, const RematchRow& row, Instant now);
  /// Does nothing if there is none.
  void close(Table& table, v1::Closure closure = v1::CLOSURE_EXPIRED);

  /// Closes the rematches at the player's finished tables for which `is_over(table, is_theirs)`.
  void close_rematches(const Account& player,
                       const std::function<bool(const Table&, bool)>& is_over);
  /// Closes those of that side's player that would be a second game that nobody expects.
  void close_overtaken(const Table& begun, Side side);
  /// Closes those that were made from an address that is now banned.
  void close_banned();
  /// Tells a player who has signed in of those that are open.
  void announce_rematches(const Connection& connection);

 private:
  void put_up(Table& table, v1::OfferKind kind, const RematchRow& row, Instant expires);

  Tables& tables_;
  Audience& audience_;
};

}  // namespace inarow::server
