#include "server/core/lobby/admission.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "common/protocol/thinking_load.hpp"
#include "server/core/quota/game_costs.hpp"
#include "server/model/refusals.hpp"

namespace inarow::server {

Refusable<> Admission::check_room(const Account& account, const std::string& address,
                                  const Settings& game, bool against_house, Instant now) const {
  if (tables_.draining()) {
    return refuse(v1::ERROR_CODE_DRAINING,
                  "the server is about to stop, and starts no new game. Try again in a while");
  }
  if (account.row.disqualified && game.rated)
    return refuse(v1::ERROR_CODE_DISQUALIFIED,
                  account.name() + " has been disqualified, and may play only casual games",
                  {.name = account.name()});
  // Its games are held by those who play it.
  if (account.is_house()) return {};
  return check_game_limit(account, address, demand_of(game, against_house), now);
}

Refusable<> Admission::check_game_limit(const Account& account, const std::string& address,
                                        const Demand& demand, Instant now) const {
  const auto sought = std::ssize(book_.owned_by(account.id())) + account.tournament_waits;
  if (std::ssize(account.live_games) + sought >= limits_.games) {
    return refuse(v1::ERROR_CODE_TOO_MANY_GAMES,
                  fmt::format("{} has reached the limit of {} games, played or sought, at once",
                              account.name(), limits_.games),
                  {.name = account.name(), .most = limits_.games});
  }
  return quotas_.check(address, demand).and_then([&] {
    return quotas_.check(address, Spent::kilobytes, now);
  });
}

Refusable<> Admission::check_game_with_house(const Settings& game) const {
  if (!computer_keeps_up(game)) {
    const Millis needed = 4 * least_thought(game);
    return refuse(v1::ERROR_CODE_BAD_CLOCK,
                  fmt::format("the computer needs a clock that leaves it {} for every move of a "
                              "long game. Choose a slower one",
                              format_duration(needed)),
                  {.cause = v1::CAUSE_TOO_FAST_FOR_HOUSE, .least = needed.count()});
  }
  // Its answer would be advice.
  if (tables_.positions().contain(game.rules, game.start)) return advice_withheld();
  return {};
}

Refusable<> Admission::check_listings(const Account& account, bool for_invitation) const {
  const auto alike = std::ranges::count_if(book_.owned_by(account.id()), [&](ListingId id) {
    return book_.at(id).is_invitation() == for_invitation;
  });
  if (for_invitation && alike >= limits_.invitations) {
    return refuse(v1::ERROR_CODE_TOO_MANY_INVITATIONS,
                  fmt::format("you may have {} invitations open at once", limits_.invitations),
                  {.most = limits_.invitations});
  }
  if (!for_invitation && alike >= limits_.seeks) {
    return refuse(v1::ERROR_CODE_TOO_MANY_SEEKS,
                  fmt::format("you may have {} seeks open at once", limits_.seeks),
                  {.most = limits_.seeks});
  }
  return {};
}

}  // namespace inarow::server
