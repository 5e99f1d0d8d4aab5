#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "server/model/effects.hpp"
#include "server/store/source.hpp"

namespace inarow::server {

/// Reads finished games and scores, on a connection of its own beside a running Store. Each call
/// reads one bounded page, so none holds up a checkpoint or another reader for long.
class Archive {
 public:
  explicit Archive(const Source& source);

  /// The reply to a query, without its request id. See Answer for when there is none.
  std::optional<v1::ServerMessage> answer(const Query& query);

  /// Some of the games that ended after `number`, which starts at 0 and is moved on. Private and
  /// void ones too, so this is for the owner of the file and never for a client.
  std::vector<v1::Game> games_after(std::int64_t& number);

  /// Reads that overlap without a break keep the write-ahead log from ever starting afresh. If it
  /// has grown long, this makes that break. `answer` calls it before each page.
  void give_way_to_checkpoint();

  Refusable<PlayerId> player_called(const std::string& text);

  /// For other reads on the same thread.
  sql::Connection& connection() { return *database_; }

 private:
  Refusable<v1::TournamentList> tournaments(const Query& query);
  Refusable<v1::Leaderboard> leaderboard(const v1::GetLeaderboard& request, std::int64_t unix_ms);
  Refusable<v1::GameList> history(const Query& query);
  Refusable<v1::GameList> games_in_order(const Query& query);
  Refusable<v1::Invitation> look_up(const std::string& code);
  std::optional<v1::Game> game(const GameId& id, std::optional<PlayerId> asker);
  std::optional<v1::Game> game_of_seek(PlayerId player, SeekId seek);

  std::unique_ptr<sql::Connection> database_;
  /// SQLite's write-ahead log, or else empty.
  std::filesystem::path log_;
  /// Its length when a break last failed to shorten it.
  std::uintmax_t stubborn_log_bytes_ = 0;
};

}  // namespace inarow::server
