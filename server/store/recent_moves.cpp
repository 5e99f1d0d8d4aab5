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

RecentMoves::RecentMoves(sql::Connection& database) {
  const auto statement = database.prepare("SELECT moves FROM recent_moves ORDER BY number");
  while (statement->step()) {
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
  if (left.by_game().empty()) return;
  for_each_row(database_, "SELECT id, revision FROM live_games", [&](RowReader& row) {
    const auto moves = left.by_game().find(row.text());
    if (moves == left.by_game().end()) return;
    const auto stored = row.number<Revision>();
    for (const AddMove& move : moves->second) {
      if (move.revision > stored) add(move);
    }
  });
  for (const auto& [id, moves] : left.by_game()) in_table_ += moves.size();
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
  if (in_table_ > 0) Binder{clear_}().run();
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
  Binder{append_}(++rows_, batch_).run();
  in_table_ += std::exchange(in_batch_, 0);
  batch_.clear();
}

}  // namespace inarow::server
