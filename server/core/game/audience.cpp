// Who sees a game, and the sending of it and its events to them.

#include <fmt/format.h>

#include "server/core/game/tables.hpp"
#include "server/model/snapshot.hpp"

namespace inarow::server {

Refusable<> Tables::watch(Connection& connection, Table& table) {
  if (table.ending || table.side_of(connection.account) ||
      table.spectators.contains(connection.id) ||
      (table.gallery != nullptr &&
       table.gallery->set_watching(connection.id, table.number_in_gallery, true))) {
    return {};
  }
  if (std::ssize(connection.watching) >= limits_.watches) {
    return refuse(v1::ERROR_CODE_TOO_MANY_WATCHES,
                  fmt::format("you may watch {} games at once", limits_.watches));
  }
  table.spectators.insert(connection.id);
  connection.watching.push_back(table.id());
  return {};
}

void Tables::unwatch(Connection& connection, const GameId& id) {
  if (Table* table = find(id)) {
    table->spectators.erase(connection.id);
    if (table->gallery != nullptr) {
      table->gallery->set_watching(connection.id, table->number_in_gallery, false);
    }
  }
  std::erase(connection.watching, id);
}

void Tables::show(const Connection& player, const Table& table, Instant now) {
  if (!player.abilities.cover(table.settings())) return;
  *effects_.send(player.id).mutable_game() = snapshot(table, player.account, now);
}

v1::Game Tables::snapshot(const Table& table, const Account* viewer, Instant now) const {
  const auto player = [&](Side side) {
    return roster_.describe(roster_.account(table.player(side)), table.rules());
  };
  v1::Game game = snapshot_of(table.session.row(), {player(Side::a), player(Side::b)});
  *game.mutable_timing() = table.session.timing(now);
  wire::write_turn(table.session.game(), game);
  if (table.ending) add_ending(game, *table.ending);
  if (const auto side = table.side_of(viewer)) {
    game.set_your_side(wire::write(*side));
    if (table.is_kept()) game.mutable_series()->set_code(table.session.header().code);
    if (viewer->is_house()) {
      const std::string& address = table.session.header().seats[other(*side)].address;
      game.set_opponent_group(static_cast<std::uint32_t>(std::hash<std::string>()(address)));
    }
    if (table.offer) *game.mutable_offer() = table.offer->offer;
  }
  return game;
}

void Tables::leave_out_players(const Table& table, std::vector<ConnectionId>& ids) const {
  for (const Side side : both_sides) {
    for (const Device& each : roster_.account(table.player(side)).devices) std::erase(ids, each.id);
  }
}

std::vector<ConnectionId> Tables::spectators_of(const Table& table) const {
  std::vector<ConnectionId> ids(table.spectators.begin(), table.spectators.end());
  if (table.gallery == nullptr) return ids;
  ids = table.gallery->those([&](const auto& each) { return each.hears(table.number_in_gallery); },
                             std::move(ids));
  leave_out_players(table, ids);
  return ids;
}

v1::ServerMessage& Tables::tell_players(const Table& table, std::vector<ConnectionId> others) {
  BySide<ConnectionId> newest;
  for (const Side side : both_sides) {
    newest[side] = roster_.account(table.player(side)).reach(table.settings(), others);
  }
  return effects_.send(newest, std::move(others));
}

v1::ServerMessage& Tables::tell_everyone(const Table& table) {
  return tell_players(table, spectators_of(table));
}

void Tables::tell_timing(const Table& table, Side about, Instant now) {
  std::vector<ConnectionId> others = spectators_of(table);
  const ConnectionId opponent =
      roster_.account(table.player(other(about))).reach(table.settings(), others);
  v1::TimingChanged& changed =
      *effects_.send({opponent, ConnectionId::none}, std::move(others)).mutable_timing_changed();
  changed.set_game_id(table.id());
  *changed.mutable_timing() = table.session.timing(now);
}

}  // namespace inarow::server
