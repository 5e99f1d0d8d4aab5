#include "server/core/game/finished_tables.hpp"

#include <algorithm>
#include <map>

namespace inarow::server {

void FinishedTables::restore(const Recovered& recovered, Instant now) {
  std::map<GameId, const RematchRow*> rematches;
  for (const RematchRow& row : recovered.rematches) rematches[row.game] = &row;
  for (const FinishedGameRow& row : recovered.between_games) {
    const Millis age = std::max(Millis{environment_.unix_ms() - row.ended_unix_ms}, Millis::zero());
    const auto rematch = rematches.find(row.game.header.id);
    if (age >= limits_.invitation_time && rematch == rematches.end()) continue;
    Table finished{GameSession(row.game, limits_)};
    finished.session.finish(row.ending, now);
    finished.ending =
        wire::write(row.ending, finished.session.game(), row.ratings, row.ended_unix_ms);
    finished.clear_at = now + std::max(limits_.invitation_time - age, Millis::zero());
    Table& table = tables_.add(std::move(finished));
    if (rematch != rematches.end()) offers_.restore(table, *rematch->second, now);
    keep(table);
  }
}

void FinishedTables::linger(Table& table, Instant now) {
  // The table is cleared by its deadline and never from here, so callers may go on using it.
  table.clear_at = now;
  if (table.is_followed) return tables_.schedule(table);
  if (table.is_kept()) {
    table.clear_at += limits_.invitation_time;
    return keep(table);
  }
  for (const Side side : both_sides) {
    Account& account = roster_.account(table.player(side));
    if (!account.is_present_for(table.settings())) continue;
    // A tournament's slow game can end at any moment, which must not take a player from a table.
    if (table.session.slow() && !account.last_game.empty()) continue;
    sit_down(account, table);
    table.clear_at = now + limits_.rematch_time;
  }
  tables_.schedule(table);
}

void FinishedTables::sit_down(Account& account, const Table& table) {
  if (table.is_kept() || account.last_game == table.id()) return;
  leave_last_game(account);
  account.last_game = table.id();
}

// A player's oldest table makes room, and one without an offer before one that has.
void FinishedTables::keep(Table& table) {
  const auto has_offer = [this](const GameId& id) { return tables_.find(id)->offer.has_value(); };
  for (const Side side : both_sides) {
    std::vector<GameId>& kept = roster_.account(table.player(side)).kept_games;
    if (std::ssize(kept) >= limits_.invitations)
      clear(*tables_.find(*std::ranges::min_element(kept, {}, has_offer)));
    kept.push_back(table.id());
  }
  tables_.schedule(table);
}

void FinishedTables::on_left(Account& account, bool may_return) {
  account.has_left = !may_return;
  offers_.close_rematches(account, [&](const Table& table, bool is_theirs) {
    if (!table.is_kept()) return is_theirs;
    if (may_return || table.offer->settings.clock.slow()) return false;
    return is_theirs || !table.series_goes_on();
  });
  if (!may_return) leave_last_game(account);
}

void FinishedTables::leave_last_game(Account& account) {
  Table* const table = tables_.find(std::exchange(account.last_game, {}));
  if (table == nullptr) return;
  offers_.close(*table);
  const Account& opponent = roster_.account(table->player(other(table->side_of(&account).value())));
  if (opponent.last_game != table->id()) clear(*table);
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
