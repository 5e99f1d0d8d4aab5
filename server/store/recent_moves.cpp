#include "server/store/recent_moves.hpp"

#include <algorithm>

#include "server/store/columns.hpp"

namespace inarow::server {
namespace {

/// With moves waiting in fewer games than this, the games' own rows take them at once.
constexpr std::size_t worth_a_row = 8;
/// This bounds what a reader has to parse, while a fold still costs little for each move.
constexpr std::size_t least_before_folding = 4096;
constexpr std::size_t moves_a_game_before_folding = 8;

}  // namespace

RecentMoves::RecentMoves(SQLite::Database& database) {
  SQLite::Statement statement(database, "SELECT moves FROM recent_moves ORDER BY number");
  while (statement.executeStep()) {
    const std::string text = RowReader(statement).text();
    for (std::string_view rest = text; !rest.empty();) {
      AddMove add{GameId(rest.substr(0, rest.find(',')))};
      rest.remove_prefix(std::min(rest.size(), add.game.size() + 1));
      add.revision = static_cast<Revision>(take_number(rest, ','));
      add.clocks = {checked_clock(take_number(rest, ',')), checked_clock(take_number(rest, ','))};
      add.move = take_move(rest);
      by_game_[add.game].push_back(add);
    }
  }
}

void RecentMoves::add_to(GameRow& game) const {
  const auto found = by_game_.find(game.header.id);
  if (found == by_game_.end()) return;
  const Revision stored = game.revision;
  for (const AddMove& add : found->second) {
    if (add.revision <= stored) continue;
    if (add.revision != next(game.revision)) throw Damage("a game's latest moves are out of order");
    game.moves.push_back(add.move);
    game.revision = add.revision;
    game.clocks = add.clocks;
  }
}

void MoveWriter::take_over() {
  const RecentMoves left(database_);
  SQLite::Statement in_play(database_, "SELECT revision FROM live_games WHERE id = ?");
  for (const auto& [id, moves] : left.by_game()) {
    in_table_ += moves.size();
    if (!Binder{in_play}(id).executeStep()) continue;
    const auto stored = RowReader(in_play).number<Revision>();
    for (const AddMove& move : moves) {
      if (move.revision > stored) add(move);
    }
  }
  fold();
}

void MoveWriter::add(const AddMove& move) {
  Unfolded& game = unfolded_[move.game];
  append_move(game.moves, move.move);
  game.revision = move.revision;
  game.clocks = move.clocks;

  batch_.append(move.game).push_back(',');
  append_number(batch_, static_cast<std::int64_t>(move.revision), ',');
  append_number(batch_, move.clocks.a.count(), ',');
  append_number(batch_, move.clocks.b.count(), ',');
  append_move(batch_, move.move);
  ++in_batch_;
}

void MoveWriter::fold() {
  for (const auto& [id, game] : unfolded_) {
    change_live_game(Binder{update_}(game.moves, game.revision, game.clocks.a, game.clocks.b, id));
  }
  if (in_table_ > 0) Binder{clear_}().exec();
  unfolded_.clear();
  batch_.clear();
  in_batch_ = in_table_ = 0;
}

void MoveWriter::end_batch() {
  if (in_batch_ == 0) return;
  const bool quiet = unfolded_.size() < worth_a_row;
  const std::size_t most =
      std::max(least_before_folding, moves_a_game_before_folding * unfolded_.size());
  if (quiet || in_table_ + in_batch_ > most) return fold();
  Binder{append_}(batch_).exec();
  in_table_ += std::exchange(in_batch_, 0);
  batch_.clear();
}

}  // namespace inarow::server
