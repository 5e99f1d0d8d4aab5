#pragma once

#include "server/core/game/audience.hpp"
#include "server/core/game/tables.hpp"

namespace inarow::server {

/// Opens and closes the one offer that a table may have: of a draw, a takeback or a rematch.
class Offers : private Services {
 public:
  Offers(const Services& services, Tables& tables, Audience& audience)
      : Services(services), tables_(tables), audience_(audience) {}

  /// It takes the place of any other.
  void open(Table& table, Side by, v1::OfferKind kind, Instant now);
  /// Does nothing if there is none.
  void close(Table& table, v1::Closure closure = v1::CLOSURE_EXPIRED);

  /// The table must have an offer.
  static v1::Offered describe(const Table& table);

 private:
  Tables& tables_;
  Audience& audience_;
};

}  // namespace inarow::server
