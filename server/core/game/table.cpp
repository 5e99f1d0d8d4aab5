#include "server/core/game/table.hpp"

#include "server/model/snapshot.hpp"

namespace inarow::server {

std::optional<Side> Table::side_of(const Account* account) const {
  for (const Side side : both_sides) {
    if (account != nullptr && account->id() == player(side)) return side;
  }
  return std::nullopt;
}

Instant Table::due() const {
  return std::min({session.next_deadline(), offer ? offer->expires : never, clear_at});
}

Situation Table::situation() const {
  Situation now = situation_of(session.header(), session.game(), session.against_house());
  now.over = now.over || ending;
  now.followed = is_followed;
  if (offer) now.offer = wire::read(offer->offer);
  return now;
}

GameHeader Table::next_of_series() const {
  const GameHeader& before = session.header();
  const Seat& opener = before.seats[before.opener];
  const Seat& second = before.seats[other(before.opener)];
  GameHeader next{
      .settings = before.settings,
      .is_private = before.is_private,
      .seats = {{second.player, {}, second.address}, {opener.player, {}, opener.address}},
      .code = before.code};
  if (before.settings.best_of == 0 || series_goes_on()) next.series = score();
  if (before.opener == Side::a) next.series.wins.exchange();
  return next;
}

}  // namespace inarow::server
