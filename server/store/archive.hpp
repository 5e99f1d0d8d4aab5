#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "common/protocol/requests.hpp"
#include "server/model/effects.hpp"
#include "server/store/source.hpp"

namespace inarow::server {

/// Reads games, scores and tournaments, on a connection of its own beside a running Store. Each
/// call reads one bounded page, so none holds up a checkpoint or another reader for long.
class Archive {
 public:
  explicit Archive(const Source& source);

  /// For any query of the core's but a password.
  Answer serve(const Query& query);
  /// The reply to a query, without its request id. See Answer for when there is none.
  std::optional<v1::ServerMessage> answer(const Query& query);
  /// The rating points that others have lost in their games with that player.
  std::vector<Loss> losses_to(PlayerId player);
  /// The reply to a guest.
  Refusable<v1::ServerMessage> ask(const v1::ClientMessage& request);

  /// In play or finished. A private game is open to whoever knows its id.
  Refusable<v1::Game> find_game(const GameId& id);
  /// As `read_live_games`. The page's size must be at least 1.
  v1::GameList live_games(const requests::Page& page, const std::string& tournament);

  /// Some of the games that ended after `number`, which starts at 0 and is moved on. Private and
  /// void ones too, so this is for the owner of the file and never for a client.
  std::vector<v1::Game> games_after(std::int64_t& number);

  /// Reads that overlap without a break keep the write-ahead log from ever starting afresh. If it
  /// has grown long, this makes that break. `answer` calls it before each page.
  void give_way_to_checkpoint();

 private:
  Refusable<PlayerId> player_called(const std::string& text);
  Refusable<v1::PlayerList> find_players(const v1::FindPlayers& request);
  v1::RulesetList rulesets(const v1::Page& page);
  Refusable<v1::GameList> latest_games(const Query& query);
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
