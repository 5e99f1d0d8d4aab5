#pragma once

#include <functional>
#include <string>

#include "client/home/bookmarks.hpp"
#include "client/model/plan.hpp"

namespace inarow::client {

/// Keeps on this machine what the user will want after a visit to somebody else's server: their
/// finished games, and where they have unfinished ones.
class LocalHistory {
 public:
  using Say = std::function<void(const std::string&)>;

  LocalHistory(const Plan& plan, Session& session, Say say);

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
  void mark_games() const;
  bool keep(const v1::Game& game);
  void catch_up(const v1::GameList& history);

  const Plan& plan_;
  Session& session_;
  Say say_;
  /// The user plays there, under a name.
  bool active_;
  bool arrived_ = false;
  bool has_slow_invitation_ = false;
  bool has_complained_ = false;
  std::optional<Ruleset> last_rules_;
};

}  // namespace inarow::client
