#include "server/core/game/tables.hpp"

#include <algorithm>

#include "server/core/quota/game_costs.hpp"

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

std::optional<Side> Table::side_of(const Account* account) const {
  for (const Side side : both_sides) {
    if (account != nullptr && account->id() == player(side)) return side;
  }
  return std::nullopt;
}

Instant Table::due() const {
  return std::min({session.next_deadline(), offer ? offer->expires : never, clear_at});
}

void Tables::restore(const Recovered& recovered, Instant now) {
  for (const BySide<PlayerId> players : recovered.meetings) first_moves_.record(players);
  for (const FinishedGameRow& row : recovered.between_games) restore_kept(row, now);
  served_.restore(recovered, now);
  tables_.reserve(tables_.size() + recovered.games.size());
  for (const GameRow& row : recovered.games) {
    Table& table = seat(row);
    if (table.session.slow()) {
      // Less the grace, since a turn is stored a commit before it begins.
      const Millis elapsed = served_.at(now) - row.turn_began - limits_.restart_grace;
      table.session.resume_turn(std::max(elapsed, Millis::zero()), now);
    }
    const Millis grace = std::max(table.session.header().settings.grace, limits_.restart_grace);
    for (const Side side : both_sides) {
      table.session.leave(side, grace, now);
      // The server may have stopped before a ban had ended all its games.
      const Account& account = roster_.account(table.player(side));
      if ((account.row.ban && !account.is_house()) ||
          !roster_.check_address(row.header.seats[side].address)) {
        table.session.expel(side);
      }
    }
    schedule(table);
  }
}

Table& Tables::seat(GameRow row) {
  const GameId id = row.header.id;
  const bool against_house = roster_.account(row.header.seats.a.player).is_house() ||
                             roster_.account(row.header.seats.b.player).is_house();
  Table& table =
      tables_.emplace(id, Table{GameSession(std::move(row), limits_, against_house)}).first->second;
  const BySide<Seat>& seats = table.session.header().seats;
  BySide<Demand> demands;
  demands.a = demands.b = demand_of(table.settings(), against_house);
  table.is_guarded = !table.is_friendly();
  if (table.is_guarded && seats.a.address == seats.b.address) {
    table.is_guarded =
        quotas_.check(seats.a.address, Demand().add(Held::guarded_games)).has_value();
    if (table.is_guarded) demands.a.add(Held::guarded_games);
  }
  for (const Side side : both_sides) {
    Account& account = roster_.account(table.player(side));
    account.live_games.push_back(id);
    if (!account.is_house()) table.claims[side] = quotas_.claim(seats[side].address, demands[side]);
  }
  note_position(table);
  if (!table.session.header().is_private) public_games_.insert(id);
  ++(table.session.slow() ? slow_games_ : hurried_games_);
  first_moves_.record(table.session.header().players_at_start());
  return table;
}

void Tables::note_position(Table& table) {
  if (!table.is_guarded) return;
  positions_.update(table.position, table.rules(), table.session.game().moves(),
                    table.session.header().set_plies());
}

Table& Tables::start(GameHeader header, std::span<const Cell> opening, Instant now) {
  do {
    header.id = make_id(environment_, header.is_private);
  } while (tables_.contains(header.id));
  header.started_unix_ms = environment_.unix_ms();
  const Settings settings = header.settings;
  const Millis time = settings.clock.initial();
  GameRow row{std::move(header), static_cast<Revision>(opening.size()), {}, {time, time}};
  for (const Cell cell : opening) row.moves.push_back({cell});
  effects_.writes.emplace_back(row);
  Table& table = seat(std::move(row));
  for (const Side side : both_sides) {
    const Account& account = roster_.account(table.player(side));
    if (!account.is_present_for(table.settings())) table.session.leave(side, settings.grace, now);
    // A rematch that was still on offer would now be a second game that nobody expects.
    if (Table* last = find(account.last_game)) close_offer(*last, v1::CLOSURE_EXPIRED);
  }
  for (const Side side : both_sides) {
    const Account& player = roster_.account(table.player(side));
    if (!player.is_present_for(table.settings())) continue;
    *roster_.tell(player, table.settings()).mutable_game() = snapshot(table, &player, now);
  }
  begin_turn(table, now);
  return table;
}

Refusable<> Tables::move(Table& table, Side side, const v1::Move& move, Instant now) {
  GameSession& session = table.session;
  const Side opener = session.game().opener();
  const auto act = session.play(side, move, now);
  if (!act) return tl::unexpected(act.error());
  const bool exchanged = session.game().opener() != opener;
  // An offer of a draw stands until it has been ignored; a takeback is for one position.
  if (table.offer && (table.offer->offer.kind() != v1::OFFER_KIND_DRAW ||
                      table.offer->offer.by() != wire::write(side) || exchanged)) {
    close_offer(table, v1::CLOSURE_EXPIRED);
  }
  tell_act(table, *act, now);

  if (const auto ending = session.game().ending()) {
    finish(table, *ending, now);
    return {};
  }
  note_position(table);
  if (const Cell* const cell = std::get_if<Cell>(&*act); cell != nullptr && !exchanged) {
    effects_.writes.emplace_back(
        AddMove{table.id(), session.revision(), {*cell, session.times().back()}, session.clocks()});
  } else {
    effects_.writes.emplace_back(session.row());
  }
  begin_turn(table, now);
  return {};
}

void Tables::tell_act(const Table& table, const Act& act, Instant now) {
  const GameSession& session = table.session;
  if (const Cell* const cell = std::get_if<Cell>(&act)) {
    v1::Moved& moved = *tell_everyone(table).mutable_moved();
    describe_change(table, moved, now);
    moved.set_ply(session.game().plies());
    wire::write(*cell, session.times().back(), *moved.mutable_move());
    moved.set_last(session.game().over());
  } else {
    v1::Chose& chose = *tell_everyone(table).mutable_chose();
    describe_change(table, chose, now);
    chose.set_choice(wire::write(std::get<OpeningChoice>(act)));
  }
}

void Tables::take_back(Table& table, Side asker, Instant now) {
  excuse(table, other(asker));
  table.session.take_back(asker, now);
  note_position(table);
  effects_.writes.emplace_back(table.session.row());
  v1::TakenBack& taken_back = *tell_everyone(table).mutable_taken_back();
  describe_change(table, taken_back, now);
  taken_back.set_ply(table.session.game().plies());
  taken_back.set_chosen(static_cast<std::uint32_t>(table.session.game().chosen().size()));
  begin_turn(table, now);
}

void Tables::open_offer(Table& table, Side by, v1::OfferKind kind, Instant now) {
  close_offer(table, v1::CLOSURE_EXPIRED);
  v1::Offer offer;
  // Not a counter, which would start again after a restart and give old answers a new meaning.
  offer.set_id(static_cast<std::uint32_t>(environment_.random_bits()) | 1U);
  offer.set_kind(kind);
  offer.set_by(wire::write(by));
  excuse(table, other(by));
  // In a slow game the opponent may not look until their own time is nearly up.
  const Millis slow_round = table.ending ? Millis::zero() : 2 * table.settings().clock.per_move;
  const Millis life =
      table.session.slow() ? std::max(slow_round, limits_.offer_time) : limits_.offer_time;
  table.offer = {offer, table.series_goes_on() ? never : now + life};
  v1::Offered& offered = *tell_players(table).mutable_offered();
  offered.set_game_id(table.id());
  *offered.mutable_offer() = offer;
  schedule(table);
}

void Tables::close_offer(Table& table, v1::Closure closure) {
  if (!table.offer) return;
  v1::OfferClosed& closed = *tell_players(table).mutable_offer_closed();
  closed.set_game_id(table.id());
  *closed.mutable_offer() = table.offer->offer;
  closed.set_closure(closure);
  table.offer.reset();
  schedule(table);
}

void Tables::say(Table& table, Side by, const std::string& text) {
  v1::Said& said = *tell_players(table).mutable_said();
  said.set_game_id(table.id());
  said.set_by(wire::write(by));
  said.set_text(text);
}

void Tables::on_arrived(const Connection& connection, Instant now) {
  const Account& account = *connection.account;
  for (const GameId& id : account.live_games) {
    Table& table = *find(id);
    const Side side = *table.side_of(&account);
    if (!account.is_present_for(table.settings())) {
      mark_away(table, side, now);
      continue;
    }
    if (table.session.come_back(side)) tell_timing(table, side, now);
    show(connection, table, now);
    if (!table.session.slow()) announce_turn(table);
    if (effects_.hand_over) effects_.hand_over();
  }
  // A client asks no more after a game that it has seen end.
  const Table* const last = find(account.last_game);
  if (last != nullptr && last->offer && connection.abilities.cover(last->settings())) {
    v1::Offered& offered = *effects_.send(connection.id).mutable_offered();
    offered.set_game_id(last->id());
    *offered.mutable_offer() = last->offer->offer;
  }
}

void Tables::on_left(Account& account, bool keeps_table, Instant now) {
  if (Table* const last = account.online() ? nullptr : find(account.last_game)) {
    keeps_table || last->is_kept() ? leave_offers(account, *last) : leave_last_game(account);
  }
  for (const GameId& id : account.live_games) {
    Table& table = *find(id);
    if (!account.is_present_for(table.settings())) mark_away(table, *table.side_of(&account), now);
  }
}

void Tables::mark_away(Table& table, Side side, Instant now) {
  if (table.session.slow()) return;
  table.session.leave(side, table.session.header().settings.grace, now);
  tell_timing(table, side, now);
  schedule(table);
}

void Tables::excuse(const Table& table, Side side) {
  int& excuses = roster_.account(table.player(side)).excuses;
  if (excuses < 4 * limits_.games) ++excuses;
}

void Tables::begin_turn(Table& table, Instant now) {
  if (table.session.slow()) effects_.writes.emplace_back(SlowTurn{table.id(), served_.at(now)});
  announce_turn(table);
}

void Tables::announce_turn(Table& table) {
  effects_.outputs.emplace_back(TurnStart{table.id(), table.session.announce_turn()});
  schedule(table);
}

void Tables::start_turn(const TurnStart& turn, Instant now) {
  if (Table* table = find(turn.game)) {
    const PlayerId mover = table->player(table->session.game().actor());
    table->session.start_turn(turn.serial, roster_.lag_of(mover), now);
    schedule(*table);
  }
}

// Nearly every move puts the deadline off. That is left for `expire` to find out, so that a move
// does not touch the queue.
void Tables::schedule(Table& table) {
  if (const Instant due = table.due(); due < table.deadline) {
    deadlines_.set(table.id(), table.deadline, due);
  }
}

void Tables::end_if_overdue(Table& table, Instant now) {
  const auto ending = table.session.overdue(now);
  if (!ending) return;
  endings_.spend(pace_of_endings, now, table.weight());
  finish(table, *ending, now);
}

void Tables::expire(Instant now) {
  if (slow_games_ > 0 && served_.next_deadline() <= now)
    effects_.writes.emplace_back(served_.store(now));
  while (next_table_due() <= now) {
    const auto id = deadlines_.due(now);
    Table& table = *find(*id);
    end_if_overdue(table, now);
    if (table.offer && table.offer->expires <= now) close_offer(table, v1::CLOSURE_EXPIRED);
    if (table.clear_at <= now) {
      clear(table);
    } else {
      deadlines_.set(*id, table.deadline, table.due());
    }
  }
}

std::vector<const Table*> Tables::in_play() const {
  std::vector<const Table*> games;
  for (const auto& [id, table] : tables_) {
    if (!table.ending) games.push_back(&table);
  }
  return games;
}

Table* Tables::find(const GameId& id) {
  const auto found = tables_.find(id);
  return found == tables_.end() ? nullptr : &found->second;
}

Table* Tables::find(const Account& account, SeekId seek) {
  const auto led_here = [&](const Table* table) {
    return table != nullptr &&
           table->session.header().seats[*table->side_of(&account)].seek == seek;
  };
  for (const GameId& id : account.live_games) {
    if (led_here(find(id))) return find(id);
  }
  return led_here(find(account.last_game)) ? find(account.last_game) : nullptr;
}

}  // namespace inarow::server
