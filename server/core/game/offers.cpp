#include "server/core/game/offers.hpp"

#include <algorithm>

namespace inarow::server {
namespace {

bool stores_its_offer(const Table& table) { return table.ending && table.is_kept(); }

v1::Offered offered_at(const Table& table) {
  v1::Offered offered;
  offered.set_game_id(table.id());
  *offered.mutable_offer() = table.offer->offer;
  *offered.mutable_actions() = wire::actions_of(table.situation());
  return offered;
}

}  // namespace

void Offers::open(Table& table, Side by, v1::OfferKind kind, const Settings& terms,
                  const std::string& address, Instant now) {
  close(table);
  // In a slow game the opponent may not look until their own time is nearly up.
  Millis life =
      std::max(limits_.offer_time, terms.clock.slow() ? 2 * terms.clock.per_move : Millis::zero());
  if (stores_its_offer(table)) life = std::max(life, between(now, table.clear_at));
  const RematchRow row{table.id(), by, terms, environment_.unix_ms() + life.count(), address};
  put_up(table, kind, row, now + life);
  if (stores_its_offer(table)) effects_.writes.emplace_back(row);
  *audience_.tell_players(table).mutable_offered() = offered_at(table);
}

void Offers::restore(Table& table, const RematchRow& row, Instant now) {
  const Millis longest = std::max(limits_.invitation_time, 2 * row.settings.clock.per_move);
  const Millis left{row.expires_unix_ms - environment_.unix_ms()};
  put_up(table, v1::OFFER_KIND_REMATCH, row, now + std::clamp(left, Millis::zero(), longest));
}

void Offers::put_up(Table& table, v1::OfferKind kind, const RematchRow& row, Instant expires) {
  v1::Offer offer;
  // Not a counter, which would start again after a restart and give old answers a new meaning.
  offer.set_id(static_cast<std::uint32_t>(environment_.random_bits()) | 1U);
  offer.set_kind(kind);
  offer.set_by(wire::write(row.by));
  if (!row.settings.pairs_with(table.settings()))
    *offer.mutable_new_terms() = wire::write(row.settings);
  table.offer = {offer, expires, row.settings, row.address};
  table.has_had_rematch_offer = table.ending.has_value();
  if (stores_its_offer(table)) table.clear_at = std::max(table.clear_at, expires);
  tables_.schedule(table);
}

void Offers::close(Table& table, v1::Closure closure) {
  if (!table.offer) return;
  if (stores_its_offer(table)) effects_.writes.emplace_back(DropRematch{table.id()});
  v1::OfferClosed& closed = *audience_.tell_players(table).mutable_offer_closed();
  closed.set_game_id(table.id());
  *closed.mutable_offer() = table.offer->offer;
  closed.set_closure(closure);
  table.offer.reset();
  *closed.mutable_actions() = wire::actions_of(table.situation());
}

void Offers::close_rematches(const Account& player,
                             const std::function<bool(const Table&, bool)>& is_over) {
  for (const GameId& id : player.finished_games()) {
    Table& table = *tables_.find(id);
    if (table.offer && is_over(table, offered_by(table.offer->offer) == table.side_of(&player)))
      close(table);
  }
}

void Offers::close_overtaken(const Table& begun, Side side) {
  const Account& opponent = roster_.account(begun.player(other(side)));
  close_rematches(roster_.account(begun.player(side)), [&](const Table& table, bool is_theirs) {
    if (!table.is_kept()) return true;
    // Friends can wait for each other with a game against the computer.
    if (table.offer->settings.clock.slow() || begun.session.slow() || begun.is_friendly())
      return false;
    return is_theirs || table.side_of(&opponent).has_value();
  });
}

void Offers::close_banned() {
  for (Table* const table : tables_.with_rematch_offer()) {
    if (!roster_.check_address(table->offer->address)) close(*table);
  }
}

// A client asks no more after a game that it has seen end.
void Offers::announce_rematches(const Connection& connection) {
  for (const GameId& id : connection.account->finished_games()) {
    const Table& table = *tables_.find(id);
    if (table.offer && connection.may_see(table.settings()))
      *effects_.send(connection.id).mutable_offered() = offered_at(table);
  }
}

}  // namespace inarow::server
