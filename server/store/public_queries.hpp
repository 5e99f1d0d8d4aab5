#pragma once

#include <vector>

#include "common/protocol/requests.hpp"
#include "server/store/archive.hpp"

namespace inarow::server {

class RecentMoves;

struct RulesetList {
  std::vector<Ruleset> rulesets;
  std::string next;
};

/// An empty text chooses all.
struct GameFilter {
  std::string tournament;
  std::string player;
  /// Only that player's losses.
  bool lost = false;
};

/// What anyone may read of a database, on a read-only connection beside a running Store. No list
/// holds a private game. Each call reads one bounded page, whose size must be at least 1.
class PublicQueries {
 public:
  explicit PublicQueries(const Source& source) : archive_(source) {}

  /// Before each call, as `Archive::give_way_to_checkpoint`.
  void give_way() { archive_.give_way_to_checkpoint(); }

  /// The archive's reply to a guest.
  Refusable<v1::ServerMessage> ask(const v1::ClientMessage& request);

  /// In play or finished. As over the protocol, a private game is open to whoever knows its id.
  /// The clocks of one in play are as they stood at its last move.
  Refusable<v1::Game> game(const GameId& id);

  /// Newest first. Only those of `tournament`, unless that is empty.
  v1::GameList live_games(const requests::Page& page, const std::string& tournament);
  /// Those that counted, the last to end first.
  Refusable<v1::GameList> finished_games(const requests::Page& page, const GameFilter& filter);

  /// Those that have a leaderboard. The first page has the presets, over and above its size.
  RulesetList rulesets(const requests::Page& page);

  /// The first `most` players whose names start so, whatever their case.
  std::vector<v1::Player> players(const Name& start, int most);

 private:
  v1::Game live_game(GameRow row, const RecentMoves& recent);

  Archive archive_;
  sql::Connection& database_ = archive_.connection();
};

}  // namespace inarow::server
