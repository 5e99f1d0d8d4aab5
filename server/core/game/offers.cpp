#include "server/core/game/offers.hpp"

namespace inarow::server {

void Offers::open(Table& table, Side by, v1::OfferKind kind, Instant now) {
  close(table);
  v1::Offer offer;
  // Not a counter, which would start again after a restart and give old answers a new meaning.
  offer.set_id(static_cast<std::uint32_t>(environment_.random_bits()) | 1U);
  offer.set_kind(kind);
  offer.set_by(wire::write(by));
  // In a slow game the opponent may not look until their own time is nearly up.
  const Millis slow_round = table.ending ? Millis::zero() : 2 * table.settings().clock.per_move;
  const Millis life =
      table.session.slow() ? std::max(slow_round, limits_.offer_time) : limits_.offer_time;
  table.offer = {offer, table.series_goes_on() ? never : now + life};
  *audience_.tell_players(table).mutable_offered() = describe(table);
  tables_.schedule(table);
}

void Offers::close(Table& table, v1::Closure closure) {
  if (!table.offer) return;
  v1::OfferClosed& closed = *audience_.tell_players(table).mutable_offer_closed();
  closed.set_game_id(table.id());
  *closed.mutable_offer() = table.offer->offer;
  closed.set_closure(closure);
  table.offer.reset();
  *closed.mutable_actions() = wire::actions_of(table.situation());
}

v1::Offered Offers::describe(const Table& table) {
  v1::Offered offered;
  offered.set_game_id(table.id());
  *offered.mutable_offer() = table.offer->offer;
  *offered.mutable_actions() = wire::actions_of(table.situation());
  return offered;
}

}  // namespace inarow::server
