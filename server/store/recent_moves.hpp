#pragma once

#include <deque>
#include <string>
#include <unordered_map>
#include <vector>

#include "server/model/rows.hpp"
#include "server/sql/sql.hpp"

/// A busy server commits hundreds of moves at once, each in another game. Updating each game's row
/// would be most of the store's work, so such a batch is one row of `recent_moves`. The oldest
/// of those are folded into the games that are still in play, a few rows at a time, so that no one
/// commit is long. Many games have ended by then.
///
/// A game in play is therefore its row of `live_games`, and then those of its recent moves that
/// have a later revision. The others are in the row already, or were taken back.
namespace inarow::server {

/// For a reader, inside the transaction in which it reads the games.
class RecentMoves {
 public:
  /// Throws Damage if they are unreadable.
  explicit RecentMoves(sql::Connection& database);

  /// Throws Damage unless they follow on from `game`.
  void add_to(GameRow& game) const;

  const std::unordered_map<GameId, std::vector<AddMove>>& by_game() const { return by_game_; }

 private:
  std::unordered_map<GameId, std::vector<AddMove>> by_game_;
};

/// For the store. All calls are made inside its transaction.
class MoveWriter {
 public:
  explicit MoveWriter(sql::Connection& database) : database_(database) {}

  /// Folds what an earlier run has left. It comes before any other call.
  void take_over();

  void add(const AddMove& move);
  /// Before a game's row is replaced or removed.
  void forget(const GameId& game) { unfolded_.erase(game); }
  void end_batch();

 private:
  struct Unfolded {
    /// As they are appended to the game's row.
    std::string moves;
    Revision revision{};
    BySide<Millis> clocks;
  };

  /// One of `recent_moves`.
  struct Row {
    std::size_t moves = 0;
    /// Those whose first unfolded move it has.
    std::vector<GameId> games;
  };

  void fold(const GameId& id, const Unfolded& game);
  void fold_all();
  void fold_oldest(std::size_t moves);

  sql::Connection& database_;
  sql::Prepared append_ = database_.prepare("INSERT INTO recent_moves VALUES (?, ?)");
  /// With both ends, since PostgreSQL would otherwise visit all that was deleted since its vacuum.
  sql::Prepared drop_ = database_.prepare("DELETE FROM recent_moves WHERE number BETWEEN ? AND ?");
  sql::Prepared update_ = database_.prepare(
      "UPDATE live_games SET moves = moves || ?, revision = ?, "
      "a_clock_ms = ?, b_clock_ms = ? WHERE id = ?");
  std::unordered_map<GameId, Unfolded> unfolded_;
  /// The row that this commit is making, and its text.
  Row batch_;
  std::string text_;
  /// The oldest first. They are numbered from `first_row_`.
  std::deque<Row> rows_;
  std::int64_t first_row_ = 1;
  std::size_t in_table_ = 0;
};

}  // namespace inarow::server
