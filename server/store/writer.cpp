#include "server/store/writer.hpp"

namespace inarow::server {

void Writer::take_over() {
  moves_.take_over();
  scores_.take_over();
  waits_.take_over();
  games_ = number_from(database_, "SELECT max(number) FROM games");
  for_each_row(database_,
               "SELECT player, game FROM latest_games "
               "WHERE player BETWEEN 1 AND (SELECT max(id) FROM players)",
               [this](RowReader& row) {
                 std::int64_t& latest = latest_game_of(row.number<PlayerId>());
                 latest = row.number();
               });
}

void Writer::write(std::span<const Write> batch) {
  for (const Write& each : batch) std::visit([this](const auto& row) { this->write(row); }, each);
  moves_.end_batch();
  scores_.end_batch();
}

void Writer::write(const PlayerRow& row) {
  community_.write(row);
  if (row.has_no_scores()) scores_.erase(row.id);
}

void Writer::write(const SpendingRow& row) {
  if (row.full_unix_ms) return Binder{spending_}(row.address, row.kind, row.full_unix_ms).run();
  run_once(database_, "DELETE FROM spending WHERE address = ? AND kind = ?", row.address, row.kind);
}

void Writer::write(const GameRow& row) {
  moves_.forget(row.header.id);
  Binder{live_game_}(row, row.header.seats.a.address, row.header.seats.b.address).run();
}

void Writer::write(const SlowTurn& turn) {
  change_live_game(Binder{slow_turn_}(turn.began, turn.game));
}

void Writer::write(const ServedRow& row) {
  run_once(database_, "UPDATE service SET served_ms = ?", row.time);
}

void Writer::write(const FinishedGameRow& row) {
  const GameHeader& header = row.game.header;
  moves_.forget(header.id);
  change_live_game(Binder{drop_live_game_}(header.id));
  BySide<std::int64_t> previous;
  ++games_;
  for (const Side side : both_sides) {
    // Or else an organiser could bury a player's history under games that they never came to.
    if (row.walkover && header.seats[side].seek == SeekId::none) continue;
    const PlayerId player = header.seats[side].player;
    previous[side] = std::exchange(latest_game_of(player), games_);
    Binder{latest_game_}(player, games_).run();
  }
  Binder{finished_game_}(games_, row, previous.a, previous.b).run();
}

std::int64_t& Writer::latest_game_of(PlayerId player) {
  const auto index = static_cast<std::size_t>(player);
  if (index >= latest_games_.size()) latest_games_.resize(index + 1);
  return latest_games_[index];
}

}  // namespace inarow::server
