#include "server/core/game/audience.hpp"

#include <fmt/format.h>

#include "server/model/snapshot.hpp"

namespace inarow::server {
namespace {

/// What every event says that changes the board.
template <class Event>
void describe_change(const Table& table, Event& event, Instant now) {
  event.set_game_id(table.id());
  event.set_revision(static_cast<std::uint32_t>(table.session.revision()));
  *event.mutable_timing() = table.session.timing(now);
  wire::write_turn(table.session.game(), event);
}

}  // namespace

Refusable<> Audience::watch(Connection& connection, Table& table) const {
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

void Audience::unwatch(Connection& connection, Table& table) {
  table.spectators.erase(connection.id);
  if (table.gallery != nullptr)
    table.gallery->set_watching(connection.id, table.number_in_gallery, false);
  std::erase(connection.watching, table.id());
}

v1::Game Audience::snapshot(const Table& table, const Account* viewer, Instant now) const {
  v1::Game game = snapshot_of(table.session.row(),
                              {table.describe(Side::a, roster_), table.describe(Side::b, roster_)});
  if (!table.ladder_seats.empty()) {
    game.mutable_a()->set_version(table.ladder_seat(Side::a)->version);
    game.mutable_b()->set_version(table.ladder_seat(Side::b)->version);
  }
  *game.mutable_timing() = table.session.timing(now);
  add_situation(game, table.situation(), table.score());
  if (table.ending) add_ending(game, *table.ending);
  if (const auto side = table.side_of(viewer)) {
    game.set_your_side(wire::write(*side));
    if (table.is_among_friends()) game.mutable_series()->set_code(table.session.header().code);
    if (viewer->is_house()) {
      const std::string& address = table.session.header().seats[other(*side)].address;
      game.set_opponent_group(static_cast<std::uint32_t>(std::hash<std::string>()(address)));
    }
    if (table.offer) *game.mutable_offer() = table.offer->offer;
    chat_.for_each_line(viewer->id(), table.id(), [&](std::uint64_t id, const ChatLine& line) {
      if (viewer->contact_with(roster_.account(line.by)) == Contact::blocked) return;
      v1::Game::Remark& remark = *game.add_chat();
      remark.set_id(id);
      remark.set_by(wire::write(line.by == viewer->id() ? *side : other(*side)));
      remark.set_text(line.text);
    });
  }
  return game;
}

void Audience::show(const Connection& player, const Table& table, Instant now) {
  if (!player.may_see(table.settings())) return;
  *effects_.send(player.id).mutable_game() = snapshot(table, player.account, now);
}

void Audience::tell_start(const Table& table, Instant now) {
  for (const Side side : both_sides) {
    const Account& player = roster_.account(table.player(side));
    if (!player.is_present_for(table.settings())) continue;
    *roster_.tell(player, table.settings()).mutable_game() = snapshot(table, &player, now);
  }
}

void Audience::tell_act(const Table& table, const Act& act,
                        std::optional<BySide<GameActions>> before, Instant now) {
  const GameSession& session = table.session;
  if (const Cell* const cell = std::get_if<Cell>(&act)) {
    v1::Moved& moved = *tell_everyone(table).mutable_moved();
    describe_change(table, moved, now);
    moved.set_ply(session.game().plies());
    wire::write(*cell, session.times().back(), *moved.mutable_move());
    moved.set_last(session.game().over());
    if (before && players_actions(table.situation()) != before)
      *moved.mutable_actions() = wire::actions_of(table.situation());
  } else {
    v1::Chose& chose = *tell_everyone(table).mutable_chose();
    describe_change(table, chose, now);
    const auto& choice = std::get<OpeningChoice>(act);
    chose.set_choice(wire::write(choice.kind));
    chose.set_count(choice.count);
    if (choice.kind == ChoiceKind::offer) *chose.mutable_offer() = wire::write(choice.cell);
    *chose.mutable_actions() = wire::actions_of(table.situation());
  }
}

void Audience::tell_takeback(const Table& table, Instant now) {
  const Game& game = table.session.game();
  v1::TakenBack& taken_back = *tell_everyone(table).mutable_taken_back();
  describe_change(table, taken_back, now);
  taken_back.set_ply(game.plies());
  taken_back.set_chosen(game.acts() - game.plies());
  *taken_back.mutable_actions() = wire::actions_of(table.situation());
}

void Audience::tell_timing(const Table& table, Side about, Instant now) {
  std::vector<ConnectionId> others = spectators_of(table);
  const ConnectionId opponent =
      roster_.account(table.player(other(about))).reach(table.settings(), others);
  v1::TimingChanged& changed =
      *effects_.send({opponent, ConnectionId::none}, std::move(others)).mutable_timing_changed();
  changed.set_game_id(table.id());
  *changed.mutable_timing() = table.session.timing(now);
}

void Audience::tell_end(Table& table, Instant now) {
  v1::Ended& ended = *tell_everyone(table).mutable_ended();
  ended.set_game_id(table.id());
  *ended.mutable_ending() = *table.ending;
  *ended.mutable_timing() = table.session.timing(now);
  *ended.mutable_actions() = wire::actions_of(table.situation());
  if (table.session.header().series.is_shown(table.settings().best_of))
    *ended.mutable_score() = wire::score_of(table.score(), table.settings().best_of);

  // A follower who is still behind would otherwise never hear of this game.
  const Gallery* const gallery = std::exchange(table.gallery, nullptr);
  if (gallery != nullptr && table.session.ending()->result != Result::voided) {
    auto behind = gallery->those([&](const auto& f) { return f.next <= table.number_in_gallery; });
    leave_out_players(table, behind);
    if (!behind.empty()) {
      *effects_.send({}, std::move(behind)).mutable_game() = snapshot(table, nullptr, now);
    }
  }
  for (const ConnectionId spectator : std::exchange(table.spectators, {})) {
    std::erase(roster_.find(spectator)->watching, table.id());
  }
}

v1::ServerMessage& Audience::tell_players(const Table& table, std::vector<ConnectionId> others) {
  BySide<ConnectionId> newest;
  for (const Side side : both_sides) {
    newest[side] = roster_.account(table.player(side)).reach(table.settings(), others);
  }
  return effects_.send(newest, std::move(others));
}

std::vector<ConnectionId> Audience::spectators_of(const Table& table) const {
  std::vector<ConnectionId> ids(table.spectators.begin(), table.spectators.end());
  if (table.gallery == nullptr) return ids;
  ids = table.gallery->those([&](const auto& each) { return each.hears(table.number_in_gallery); },
                             std::move(ids));
  leave_out_players(table, ids);
  return ids;
}

void Audience::leave_out_players(const Table& table, std::vector<ConnectionId>& ids) const {
  for (const Side side : both_sides) {
    for (const Presence& each : roster_.account(table.player(side)).connections)
      std::erase(ids, each.id);
  }
}

}  // namespace inarow::server
