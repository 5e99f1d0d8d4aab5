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
/// Folding this many at once holds a commit up by about a millisecond.
constexpr std::size_t moves_a_fold = 64;

}  // namespace

RecentMoves::RecentMoves(sql::Connection& database) {
  const auto statement = database.prepare("SELECT moves FROM recent_moves ORDER BY number");
  while (statement->step()) {
    const std::string text = RowReader(statement).text();
    for (std::string_view rest = text; !rest.empty();) {
      AddMove add{GameId(rest.substr(0, rest.find(',')))};
      rest.remove_prefix(std::min(rest.size(), add.game.size() + 1));
      add.revision = static_cast<Revision>(take_number(rest, ','));
      add.clocks = {checked_time(take_number(rest, ',')), checked_time(take_number(rest, ','))};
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
  fold_all();
  database_.execute("DELETE FROM recent_moves");
}

void MoveWriter::add(const AddMove& move) {
  Unfolded& game = unfolded_[move.game];
  if (game.moves.empty()) batch_.games.push_back(move.game);
  const std::size_t start = game.moves.size();
  append_move(game.moves, move.move);
  game.revision = move.revision;
  game.clocks = move.clocks;

  text_.append(move.game).push_back(',');
  append_number(text_, static_cast<std::int64_t>(move.revision), ',');
  append_number(text_, move.clocks.a.count(), ',');
  append_number(text_, move.clocks.b.count(), ',');
  text_.append(game.moves, start);
  ++batch_.moves;
}

void MoveWriter::fold(const GameId& id, const Unfolded& game) {
  change_live_game(Binder{update_}(game.moves, game.revision, game.clocks.a, game.clocks.b, id));
}

void MoveWriter::fold_all() {
  for (const auto& [id, game] : unfolded_) fold(id, game);
  unfolded_.clear();
  batch_ = {};
  text_.clear();
  if (!rows_.empty()) fold_oldest(in_table_);
}

void MoveWriter::fold_oldest(std::size_t moves) {
  const std::int64_t first = first_row_;
  for (std::size_t done = 0; done < moves; rows_.pop_front(), ++first_row_) {
    for (const GameId& id : rows_.front().games) {
      if (const auto game = unfolded_.extract(id)) fold(id, game.mapped());
    }
    done += rows_.front().moves;
    in_table_ -= rows_.front().moves;
  }
  Binder{drop_}(first, first_row_ - 1).run();
}

void MoveWriter::end_batch() {
  if (batch_.moves == 0) return;
  if (unfolded_.size() < worth_a_row) return fold_all();
  const std::size_t added = batch_.moves;
  Binder{append_}(first_row_ + std::ssize(rows_), text_).run();
  rows_.push_back(std::exchange(batch_, {}));
  text_.clear();
  in_table_ += added;
  if (in_table_ > std::max(least_before_folding, moves_a_game_before_folding * unfolded_.size())) {
    fold_oldest(std::min(in_table_, added + moves_a_fold));
  }
}

}  // namespace inarow::server
