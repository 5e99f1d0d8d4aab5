#pragma once

#include <cstdint>
#include <unordered_map>

#include "server/core/game/table.hpp"
#include "server/model/deadlines.hpp"

namespace inarow::server {

/// The games in memory, and when each must next be looked at. They are those in play, and those
/// just finished whose players are still around or may come back.
class Tables {
 public:
  Table& add(Table table);
  /// Takes a game that has ended out of the lists and counts of those in play.
  void note_end(Table& table);
  void erase(Table& table);
  /// After each change of the board.
  void note_position(Table& table);

  Table* find(const GameId& id);
  /// The game that `seek` led this player to.
  Table* find(const Account& account, SeekId seek);
  /// The player's latest game from the invitation with that code.
  const Table* find_series(const Account& account, const std::string& code);
  /// Both in no order.
  std::vector<Table*> in_play();
  std::vector<Table*> with_rematch_offer();
  /// Ids begin with the time, so these are in order of age.
  const std::set<GameId>& public_games() const { return public_games_; }
  /// Since the server started. It may wrap round.
  std::uint32_t public_games_ended() const { return public_games_ended_; }
  const LivePositions& positions() const { return positions_; }
  std::size_t slow_games() const { return slow_games_; }
  /// The others that are in play.
  std::size_t fast_games() const { return fast_games_; }

  /// After a change that may bring the table's deadline forward.
  void schedule(Table& table);
  Instant next_deadline() const { return deadlines_.next(); }
  /// One must be due. It stays so until it is rescheduled or erased.
  Table& first_due(Instant now) { return *find(*deadlines_.due(now)); }
  void reschedule(Table& table) { deadlines_.set(table.id(), table.deadline, table.due()); }

  /// From now on no game may start.
  void drain() { draining_ = true; }
  bool draining() const { return draining_; }

  std::size_t transient_entries() const {
    return tables_.size() + public_games_.size() + deadlines_.size() + positions_.size();
  }

 private:
  std::unordered_map<GameId, Table> tables_;
  std::set<GameId> public_games_;
  std::uint32_t public_games_ended_ = 0;
  LivePositions positions_;
  Deadlines<GameId> deadlines_;
  std::size_t fast_games_ = 0;
  std::size_t slow_games_ = 0;
  bool draining_ = false;
};

}  // namespace inarow::server
