#include "server/core/game/table.hpp"

#include <algorithm>

#include "server/core/accounts/roster.hpp"
#include "server/model/snapshot.hpp"
#include "server/model/standing.hpp"

namespace inarow::server {

std::optional<Side> Table::side_of(const Account* account) const {
  for (const Side side : both_sides) {
    if (account != nullptr && account->id() == player(side)) return side;
  }
  return std::nullopt;
}

const LadderSeat* Table::ladder_seat(Side side) const {
  const auto seat = std::ranges::find(ladder_seats, player(side), &LadderSeat::player);
  return seat == ladder_seats.end() ? nullptr : &*seat;
}

v1::Player Table::describe(Side side, Roster& roster) const {
  const Account& account = roster.account(player(side));
  const LadderSeat* const seat = ladder_seat(side);
  if (seat == nullptr || (ending && ending->has_a_rating()))
    return roster.describe(account, rules());
  v1::Player described = roster.describe(account, std::nullopt);
  if (seat->rating) set_rating(described, *seat->rating);
  return described;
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

bool Table::keeps(const Account& player) const {
  if (!is_kept()) return player.last_game == id();
  if (player.row.ban || player.is(AccountKind::deleted)) return false;
  return player.online() || session.slow() || series_goes_on() ||
         !(player.has_left || player.row.bot);
}

GameHeader Table::next_of_series(const Settings& terms) const {
  const GameHeader& before = session.header();
  const Side opener =
      session.ending()->result == Result::voided ? before.opener : other(before.opener);
  const Seat& first = before.seats[opener];
  const Seat& second = before.seats[other(opener)];
  GameHeader next{.settings = terms,
                  .is_private = before.is_private,
                  .seats = {{first.player, {}, first.address}, {second.player, {}, second.address}},
                  .code = before.code};
  if (terms.best_of == before.settings.best_of && (terms.best_of == 0 || series_goes_on()))
    next.series = score();
  if (opener == Side::b) next.series.wins.exchange();
  return next;
}

}  // namespace inarow::server
