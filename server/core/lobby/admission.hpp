#pragma once

#include "server/core/game/tables.hpp"
#include "server/core/lobby/seek_book.hpp"

namespace inarow::server {

/// Decides whether a player, and the address that would hold it, may take on one more game.
///
/// Open listings and waits in tournaments count as games, so a pairing never exceeds a limit.
class Admission {
 public:
  Admission(const Limits& limits, const Tables& tables, const SeekBook& book, const Quotas& quotas)
      : limits_(limits), tables_(tables), book_(book), quotas_(quotas) {}

  Refusable<> check_game_limit(const Account& account, const std::string& address,
                               const Demand& demand, Instant now) const;
  /// The same, and whether one may also start now.
  Refusable<> check_room(const Account& account, const std::string& address, const Settings& game,
                         bool against_house, Instant now) const;
  /// Whether they may open one more seek, or one more invitation.
  Refusable<> check_listings(const Account& account, bool for_invitation) const;
  /// Whether the house plays such a game at all.
  Refusable<> check_game_with_house(const Settings& game) const;

 private:
  const Limits& limits_;
  const Tables& tables_;
  const SeekBook& book_;
  const Quotas& quotas_;
};

}  // namespace inarow::server
