#include "server/core/game/finished_tables.hpp"

namespace inarow::server {

void FinishedTables::restore(const FinishedGameRow& row, Millis age, Instant now) {
  if (age >= limits_.invitation_time) return;
  Table finished{GameSession(row.game, limits_)};
  finished.session.finish(row.ending, now);
  finished.ending =
      wire::write(row.ending, finished.session.game(), row.ratings, row.ended_unix_ms);
  Table& table = tables_.add(std::move(finished));
  for (const Side side : both_sides) roster_.account(table.player(side)).last_game = table.id();
  keep(table, now + limits_.invitation_time - age);
}

void FinishedTables::linger(Table& table, Instant now) {
  // The table is cleared by its deadline and never from here, so callers may go on using it.
  table.clear_at = now;
  if (table.is_followed) return tables_.schedule(table);
  for (const Side side : both_sides) {
    Account& account = roster_.account(table.player(side));
    if (!account.is_present_for(table.settings())) continue;
    if (table.session.slow() && has_company(account)) continue;
    leave_last_game(account);
    account.last_game = table.id();
    table.clear_at = now + limits_.rematch_time;
  }
  table.is_kept() ? keep(table, now + limits_.invitation_time) : tables_.schedule(table);
}

// A slow game can end at any moment, which must not take a player away from a quick one's opponent.
bool FinishedTables::has_company(const Account& account) {
  const Table* const last = tables_.find(account.last_game);
  if (last == nullptr || last->session.slow()) return false;
  const Account& opponent = roster_.account(last->player(other(*last->side_of(&account))));
  return opponent.stays_at(last->id());
}

void FinishedTables::keep(Table& table, Instant until) {
  for (const Side side : both_sides) {
    std::vector<GameId>& kept = roster_.account(table.player(side)).kept_games;
    if (std::ssize(kept) >= limits_.invitations) clear(*tables_.find(kept.front()));
    kept.push_back(table.id());
  }
  table.clear_at = until;
  tables_.schedule(table);
}

void FinishedTables::sit_down(Account& account, Table& table) {
  if (account.last_game == table.id() || std::ranges::count(account.kept_games, table.id()) == 0)
    return;
  leave_last_game(account);
  account.last_game = table.id();
}

void FinishedTables::look_at(Account& account, Table& table) {
  const Table* const last = tables_.find(account.last_game);
  if (last == nullptr || !last->offer) sit_down(account, table);
}

void FinishedTables::on_left(Account& account, bool keeps_table) {
  if (Table* const last = tables_.find(account.last_game))
    keeps_table || last->is_kept() ? leave_offers(account, *last) : leave_last_game(account);
}

// In a best of several, an offer of the next game waits for an opponent who has stepped out.
void FinishedTables::leave_offers(const Account& account, Table& table) {
  const bool waits = table.series_goes_on() && table.offer &&
                     offered_by(table.offer->offer) != table.side_of(&account);
  if (!waits) offers_.close(table);
}

void FinishedTables::leave_last_game(Account& account) {
  Table* const table = tables_.find(std::exchange(account.last_game, {}));
  if (table == nullptr) return;
  leave_offers(account, *table);
  const Account& opponent = roster_.account(table->player(other(*table->side_of(&account))));
  if (!table->is_kept() && opponent.last_game != table->id()) clear(*table);
}

void FinishedTables::clear(Table& table) {
  offers_.close(table);
  for (const Side side : both_sides) {
    Account& account = roster_.account(table.player(side));
    if (account.last_game == table.id()) account.last_game.clear();
    std::erase(account.kept_games, table.id());
  }
  tables_.erase(table);
}

}  // namespace inarow::server
