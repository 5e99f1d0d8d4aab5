// What becomes of a table after its game: it stays for chat and a rematch, and then it is cleared.

#include "server/core/game/tables.hpp"

namespace inarow::server {
namespace {

Series score_after(const Table& table) {
  return table.session.header().series.after(table.session.ending()->result);
}

/// Whoever did not open the last game opens this one.
GameHeader next_of_series(const Table& table) {
  const GameHeader& before = table.session.header();
  const Seat& opener = before.seats[before.opener];
  const Seat& second = before.seats[other(before.opener)];
  GameHeader next{
      .settings = before.settings,
      .is_private = before.is_private,
      .seats = {{second.player, {}, second.address}, {opener.player, {}, opener.address}},
      .code = before.code};
  if (before.settings.best_of == 0 || table.series_goes_on()) next.series = score_after(table);
  if (before.opener == Side::a) next.series.wins.exchange();
  return next;
}

}  // namespace

bool Table::series_goes_on() const {
  return ending && score_after(*this).goes_on(settings().best_of);
}

// The players of a slow series may never be here at the same time, to agree on the next game.
bool Tables::goes_on_by_itself(const Table& table, Instant now) const {
  return table.session.slow() && table.series_goes_on() &&
         table.session.ending()->result != Result::voided &&
         std::ranges::all_of(both_sides, [&](Side side) {
           return !table.session.is_expelled(side) &&
                  quotas_.check(table.session.header().seats[side].address, Spent::kilobytes, now);
         });
}

void Tables::restore_kept(const FinishedGameRow& row, Instant now) {
  const Millis age = std::max(Millis{environment_.unix_ms() - row.ended_unix_ms}, Millis::zero());
  if (age >= limits_.invitation_time) return;
  Table& table =
      tables_.emplace(row.game.header.id, Table{GameSession(row.game, limits_)}).first->second;
  table.session.finish(row.ending, now);
  table.ending = wire::write(row.ending, table.session.game(), row.ratings, row.ended_unix_ms);
  for (const Side side : both_sides) roster_.account(table.player(side)).last_game = table.id();
  keep(table, now + limits_.invitation_time - age);
}

void Tables::linger(Table& table, Instant now) {
  // The table is cleared by its deadline and never from here, so callers may go on using it.
  table.clear_at = now;
  if (goes_on_by_itself(table, now)) {
    table.is_followed = true;
    schedule(table);
    start(next_of_series(table), table.settings().start, now);
    return;
  }
  for (const Side side : both_sides) {
    Account& account = roster_.account(table.player(side));
    if (!account.is_present_for(table.settings())) continue;
    if (table.session.slow() && has_company(account)) continue;
    leave_last_game(account);
    account.last_game = table.id();
    table.clear_at = now + limits_.rematch_time;
  }
  table.is_kept() ? keep(table, now + limits_.invitation_time) : schedule(table);
}

// A slow game can end at any moment, which must not take a player away from a quick one's opponent.
bool Tables::has_company(const Account& account) {
  const Table* const last = find(account.last_game);
  if (last == nullptr || last->session.slow()) return false;
  const Account& opponent = roster_.account(last->player(other(*last->side_of(&account))));
  return opponent.stays_at(last->id());
}

void Tables::keep(Table& table, Instant until) {
  for (const Side side : both_sides) {
    std::vector<GameId>& kept = roster_.account(table.player(side)).kept_games;
    if (std::ssize(kept) >= limits_.invitations) clear(*find(kept.front()));
    kept.push_back(table.id());
  }
  table.clear_at = until;
  schedule(table);
}

const Table* Tables::find_series(const Account& account, const std::string& code) {
  for (const auto* const games : {&account.live_games, &account.kept_games}) {
    for (const GameId& id : *games) {
      const Table* const table = find(id);
      if (table->is_kept() && table->session.header().code == code) return table;
    }
  }
  return nullptr;
}

void Tables::sit_down(Account& account, Table& table) {
  if (account.last_game == table.id() || std::ranges::count(account.kept_games, table.id()) == 0)
    return;
  leave_last_game(account);
  account.last_game = table.id();
}

void Tables::rematch(Table& table, Instant now) {
  GameHeader next = next_of_series(table);
  for (const Side side : both_sides) {
    next.seats[side].address = roster_.account(next.seats[side].player).holder;
  }
  // So that it cannot start a second one.
  clear(table);
  start(next, next.settings.start, now);
}

// In a best of several, an offer of the next game waits for an opponent who has stepped out.
void Tables::leave_offers(const Account& account, Table& table) {
  const bool waits = table.series_goes_on() && table.offer &&
                     offered_by(table.offer->offer) != table.side_of(&account);
  if (!waits) close_offer(table, v1::CLOSURE_EXPIRED);
}

void Tables::leave_last_game(Account& account) {
  Table* const table = find(std::exchange(account.last_game, {}));
  if (table == nullptr) return;
  leave_offers(account, *table);
  const Account& opponent = roster_.account(table->player(other(*table->side_of(&account))));
  if (!table->is_kept() && opponent.last_game != table->id()) clear(*table);
}

void Tables::clear(Table& table) {
  close_offer(table, v1::CLOSURE_EXPIRED);
  const GameId id = table.id();
  for (const Side side : both_sides) {
    Account& account = roster_.account(table.player(side));
    if (account.last_game == id) account.last_game.clear();
    std::erase(account.kept_games, id);
  }
  deadlines_.set(id, table.deadline, never);
  tables_.erase(id);
}

}  // namespace inarow::server
