#pragma once

#include "client/home/bookmarks.hpp"
#include "client/model/server_connection.hpp"

namespace inarow::client {

bool has_slow_clock(const v1::Settings& settings);

/// Keeps on this machine what the user will want after a visit: their finished games on somebody
/// else's server, their name there, where they have unfinished games, and their results against the
/// computer.
class LocalHistory {
 public:
  explicit LocalHistory(ServerConnection& server)
      : server_(server), active_(server.plan().is_remote() && server.plan().client.name) {}

  /// Once the games in play are known. It fetches those that ended while the user was away, and
  /// tells of the ones that they will wonder about.
  void on_arrived(const v1::Welcome& welcome);
  void on_started(const GameView& view);
  void on_ended(const GameView& view);
  void on_slow_invitation();

  /// A code that leads back to a tournament or a series, and then no longer does.
  void mark_code(const std::string& code, const std::string& what) const;
  void unmark_code(const std::string& code) const;

  /// Of the user's last game there.
  const std::optional<Ruleset>& last_rules() const { return last_rules_; }

 private:
  Bookmark bookmark(const std::string& code) const;
  void remember_name() const;
  void mark_games() const;
  bool keep(const v1::Game& game);
  void catch_up(const v1::GameList& history);
  void suggest_level(const GameView& view) const;

  ServerConnection& server_;
  /// The user plays there, under a name.
  bool active_;
  bool arrived_ = false;
  bool has_slow_invitation_ = false;
  bool has_complained_ = false;
  std::optional<Ruleset> last_rules_;
};

}  // namespace inarow::client
