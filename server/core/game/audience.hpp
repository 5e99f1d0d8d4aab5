#pragma once

#include "server/core/game/recent_chat.hpp"
#include "server/core/game/table.hpp"
#include "server/core/services.hpp"

namespace inarow::server {

/// Who hears of a game, and the messages that tell them of it.
class Audience : private Services {
 public:
  Audience(const Services& services, const RecentChat& chat) : Services(services), chat_(chat) {}

  Refusable<> watch(Connection& connection, Table& table) const;
  static void unwatch(Connection& connection, Table& table);

  v1::Game snapshot(const Table& table, const Account* viewer, Instant now) const;
  /// Sends a player their game, on that connection.
  void show(const Connection& player, const Table& table, Instant now);

  void tell_start(const Table& table, Instant now);
  /// `before` is what the players could do until then, if the act may have changed that.
  void tell_act(const Table& table, const Act& act, std::optional<BySide<GameActions>> before,
                Instant now);
  void tell_takeback(const Table& table, Instant now);
  /// That player has gone or come back.
  void tell_timing(const Table& table, Side about, Instant now);
  /// After this the game has no spectators.
  void tell_end(Table& table, Instant now);

  /// Adds a message to the players and `others`, for the caller to fill in.
  v1::ServerMessage& tell_players(const Table& table, std::vector<ConnectionId> others = {});

 private:
  v1::ServerMessage& tell_everyone(const Table& table) {
    return tell_players(table, spectators_of(table));
  }
  std::vector<ConnectionId> spectators_of(const Table& table) const;
  void leave_out_players(const Table& table, std::vector<ConnectionId>& ids) const;

  const RecentChat& chat_;
};

}  // namespace inarow::server
