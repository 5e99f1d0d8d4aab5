#include "server/core/game/tables.hpp"

namespace inarow::server {

Table& Tables::add(Table table) {
  const GameId id = table.id();
  Table& added = tables_.emplace(id, std::move(table)).first->second;
  if (added.ending) return added;
  note_position(added);
  if (!added.session.header().is_private) public_games_.insert(id);
  ++(added.session.slow() ? slow_games_ : fast_games_);
  return added;
}

void Tables::note_end(Table& table) {
  positions_.remove(table.position);
  if (public_games_.erase(table.id()) != 0) ++public_games_ended_;
  --(table.session.slow() ? slow_games_ : fast_games_);
}

void Tables::erase(Table& table) {
  const GameId id = table.id();
  deadlines_.set(id, table.deadline, never);
  tables_.erase(id);
}

void Tables::note_position(Table& table) {
  if (!table.is_guarded) return;
  positions_.update(table.position, table.rules(), table.session.game().moves(),
                    table.session.header().set_plies());
}

Table* Tables::find(const GameId& id) {
  const auto found = tables_.find(id);
  return found == tables_.end() ? nullptr : &found->second;
}

Table* Tables::find(const Account& account, SeekId seek) {
  const auto led_here = [&](const Table* table) {
    return table != nullptr &&
           table->session.header().seats[table->side_of(&account).value()].seek == seek;
  };
  for (const GameId& id : account.live_games) {
    if (led_here(find(id))) return find(id);
  }
  for (const GameId& id : account.kept_games) {
    if (led_here(find(id))) return find(id);
  }
  return led_here(find(account.last_game)) ? find(account.last_game) : nullptr;
}

const Table* Tables::find_series(const Account& account, const std::string& code) {
  for (const auto* const games : {&account.live_games, &account.kept_games}) {
    for (const GameId& id : *games) {
      const Table* const table = find(id);
      if (table->is_among_friends() && table->session.header().code == code) return table;
    }
  }
  return nullptr;
}

std::vector<Table*> Tables::in_play() {
  std::vector<Table*> games;
  for (auto& [id, table] : tables_) {
    if (!table.ending) games.push_back(&table);
  }
  return games;
}

std::vector<Table*> Tables::with_rematch_offer() {
  std::vector<Table*> found;
  for (auto& [id, table] : tables_) {
    if (table.ending && table.offer) found.push_back(&table);
  }
  return found;
}

// Nearly every move puts the deadline off. That is left to be found out when it falls due, so that
// a move does not touch the queue.
void Tables::schedule(Table& table) {
  if (const Instant due = table.due(); due < table.deadline) {
    deadlines_.set(table.id(), table.deadline, due);
  }
}

}  // namespace inarow::server
