#include "server/core/game/referee.hpp"

#include "server/core/quota/game_costs.hpp"

namespace inarow::server {

void Referee::restore(const Recovered& recovered, Instant now) {
  served_.restore(recovered, now);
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
      if (account.row.ban || !roster_.check_address(row.header.seats[side].address)) {
        table.session.expel(side);
      }
    }
    tables_.schedule(table);
  }
}

Table& Referee::seat(GameRow row) {
  const GameId id = row.header.id;
  const bool against_house = roster_.account(row.header.seats.a.player).is_house() ||
                             roster_.account(row.header.seats.b.player).is_house();
  Table table{GameSession(std::move(row), limits_, against_house)};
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
  first_moves_.record(table.session.header().players_at_start());
  return tables_.add(std::move(table));
}

Table& Referee::start(GameHeader header, std::span<const Cell> opening, Instant now,
                      std::vector<LadderSeat> ladder_seats) {
  do {
    header.id = make_id(environment_, header.is_private);
  } while (tables_.find(header.id) != nullptr);
  header.started_unix_ms = environment_.unix_ms();
  const Settings settings = header.settings;
  const Millis time = settings.clock.initial();
  GameRow row{std::move(header), static_cast<Revision>(opening.size()), {}, {time, time}};
  for (const Cell cell : opening) row.moves.push_back({cell});
  effects_.writes.emplace_back(row);
  Table& table = seat(std::move(row));
  table.ladder_seats = std::move(ladder_seats);
  for (const Side side : both_sides) {
    const Account& account = roster_.account(table.player(side));
    if (!account.is_present_for(table.settings())) table.session.leave(side, settings.grace, now);
    offers_.close_overtaken(table, side);
  }
  audience_.tell_start(table, now);
  begin_turn(table, now);
  return table;
}

Refusable<> Referee::move(Table& table, Side side, const v1::Move& move, Instant now) {
  const GameSession& session = table.session;
  if (auto in_turn = session.check_turn(side, move); !in_turn) return in_turn;
  if (move.offers_size() > 1) {
    if (auto legal = session.check_offers(move); !legal) return legal;
  }
  for (int offer = 0; offer < std::max(move.offers_size(), 1); ++offer) {
    const auto act = session.act_of(move, offer);
    if (!act) return tl::unexpected(act.error());
    if (auto played = play(table, *act, now); !played) return played;
  }
  return {};
}

Refusable<> Referee::play(Table& table, const Act& act, Instant now) {
  GameSession& session = table.session;
  const Side side = session.game().actor();
  const Side opener = session.game().opener();
  // Comparing the actions at every move would slow the server. Most moves cannot change them, and
  // the last is followed by an `Ended`, which has its own.
  std::optional<BySide<GameActions>> before;
  if (session.game().in_opening() || !session.has_moved(side) || session.against_house())
    before = players_actions(table.situation());
  if (auto played = session.play(act, now); !played) return played;
  const bool exchanged = session.game().opener() != opener;
  // An offer of a draw stands until it has been ignored; a takeback is for one position.
  if (table.offer && (table.offer->offer.kind() != v1::OFFER_KIND_DRAW ||
                      table.offer->offer.by() != wire::write(side) || exchanged)) {
    offers_.close(table);
  }
  audience_.tell_act(table, act, before, now);

  if (const auto ending = session.game().ending()) {
    endings_.finish(table, *ending, now);
    return {};
  }
  tables_.note_position(table);
  if (const Cell* const cell = std::get_if<Cell>(&act); cell != nullptr && !exchanged) {
    effects_.writes.emplace_back(
        AddMove{table.id(), session.revision(), {*cell, session.times().back()}, session.clocks()});
  } else {
    effects_.writes.emplace_back(session.row());
  }
  begin_turn(table, now);
  return {};
}

void Referee::take_back(Table& table, Side asker, Instant now) {
  roster_.account(table.player(other(asker))).excuse(limits_);
  table.session.take_back(asker, now);
  tables_.note_position(table);
  effects_.writes.emplace_back(table.session.row());
  audience_.tell_takeback(table, now);
  begin_turn(table, now);
}

void Referee::on_arrived(const Connection& connection, Instant now) {
  const Account& account = *connection.account;
  for (const GameId& id : account.live_games) {
    Table& table = *tables_.find(id);
    const Side side = table.side_of(&account).value();
    if (!account.is_present_for(table.settings())) {
      mark_away(table, side, now);
      continue;
    }
    if (table.session.come_back(side)) audience_.tell_timing(table, side, now);
    audience_.show(connection, table, now);
    if (!table.session.slow()) announce_turn(table);
    if (effects_.hand_over) effects_.hand_over();
  }
  offers_.announce_rematches(connection);
}

void Referee::on_left(const Account& account, Instant now) {
  for (const GameId& id : account.live_games) {
    Table& table = *tables_.find(id);
    if (!account.is_present_for(table.settings()))
      mark_away(table, table.side_of(&account).value(), now);
  }
}

void Referee::mark_away(Table& table, Side side, Instant now) {
  if (table.session.slow()) return;
  table.session.leave(side, table.session.header().settings.grace, now);
  audience_.tell_timing(table, side, now);
  tables_.schedule(table);
}

void Referee::begin_turn(Table& table, Instant now) {
  if (table.session.slow()) effects_.writes.emplace_back(SlowTurn{table.id(), served_.at(now)});
  announce_turn(table);
}

void Referee::announce_turn(Table& table) {
  effects_.outputs.emplace_back(TurnStart{table.id(), table.session.announce_turn()});
  tables_.schedule(table);
}

void Referee::start_turn(const TurnStart& turn, Instant now) {
  if (Table* table = tables_.find(turn.game)) {
    const PlayerId mover = table->player(table->session.game().actor());
    table->session.start_turn(turn.serial, roster_.lag_of(mover), now);
    tables_.schedule(*table);
  }
}

void Referee::expire(Instant now) {
  if (next_deadline() <= now) effects_.writes.emplace_back(served_.store(now));
}

}  // namespace inarow::server
