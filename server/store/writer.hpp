#pragma once

#include <span>
#include <vector>

#include "server/store/columns.hpp"
#include "server/store/community.hpp"
#include "server/store/recent_moves.hpp"
#include "server/store/scores.hpp"
#include "server/store/tournaments.hpp"
#include "server/store/waits.hpp"

namespace inarow::server {

/// Turns the core's writes into statements. All calls are made inside the store's transaction.
/// After `take_over` it reads nothing, so a batch does not wait for a database that is far away.
class Writer {
 public:
  explicit Writer(sql::Connection& database) : database_(database) {}

  /// Takes up what an earlier run has left. It comes before any other call.
  void take_over();

  void write(std::span<const Write> batch);

 private:
  void write(const PlayerRow& row);
  template <class Row>
    requires requires(CommunityWriter& writer, const Row& row) { writer.write(row); }
  void write(const Row& row) {
    community_.write(row);
  }
  template <class Row>
    requires requires(WaitWriter& writer, const Row& row) { writer.write(row); }
  void write(const Row& row) {
    waits_.write(row);
  }
  void write(const SpendingRow& row);
  void write(const GameRow& row);
  void write(const SlowTurn& turn);
  void write(const ServedRow& row);
  void write(const FinishedGameRow& row);
  void write(const AddMove& add) { moves_.add(add); }
  void write(const ScoreRow& row) { scores_.write(row); }
  /// All other rows are a tournament's.
  template <class Row>
  void write(const Row& row) {
    tournaments_.write(row);
  }

  std::int64_t& latest_game_of(PlayerId player);

  sql::Connection& database_;
  CommunityWriter community_{database_};
  MoveWriter moves_{database_};
  ScoreWriter scores_{database_};
  TournamentWriter tournaments_{database_};
  WaitWriter waits_{database_};
  /// The highest number in its table.
  std::int64_t games_ = 0;
  /// By player.
  std::vector<std::int64_t> latest_games_;

  sql::Prepared spending_ =
      database_.prepare(replacement("spending", "address, kind", "full_unix_ms"));
  sql::Prepared live_game_ = database_.prepare(
      replacement("live_games", "id", game_columns_after_id + ", a_address, b_address"));
  sql::Prepared slow_turn_ =
      database_.prepare("UPDATE live_games SET turn_began_ms = ? WHERE id = ?");
  sql::Prepared drop_live_game_ = database_.prepare("DELETE FROM live_games WHERE id = ?");
  sql::Prepared finished_game_ = database_.prepare(
      insertion("games", "number, " + finished_game_columns + ", a_previous, b_previous"));
  sql::Prepared latest_game_ = database_.prepare(replacement("latest_games", "player", "game"));
};

}  // namespace inarow::server
