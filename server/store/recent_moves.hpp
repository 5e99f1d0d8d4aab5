#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "server/model/rows.hpp"
#include "server/sql/sql.hpp"

/// A busy server commits hundreds of moves at once, each in another game. Updating each game's row
/// would be most of the store's work, so such a batch is one row of `recent_moves`. Now and then
/// those are folded into the games that are still in play; many have ended by then.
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
  void fold();

  struct Unfolded {
    /// As they are appended to the game's row.
    std::string moves;
    Revision revision{};
    BySide<Millis> clocks;
  };

  sql::Connection& database_;
  sql::Prepared append_ = database_.prepare("INSERT INTO recent_moves VALUES (?, ?)");
  sql::Prepared clear_ = database_.prepare("DELETE FROM recent_moves");
  sql::Prepared update_ = database_.prepare(
      "UPDATE live_games SET moves = moves || ?, revision = ?, "
      "a_clock_ms = ?, b_clock_ms = ? WHERE id = ?");
  std::unordered_map<GameId, Unfolded> unfolded_;
  std::string batch_;
  std::size_t in_batch_ = 0;
  std::size_t in_table_ = 0;
  std::int64_t rows_ = 0;
};

}  // namespace inarow::server
