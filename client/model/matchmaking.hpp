#pragma once

#include "client/model/current_game.hpp"
#include "client/model/local_history.hpp"

namespace inarow::client {

/// Waiting for a game: the user's own seek or invitation, and other players' challenges.
class Matchmaking {
 public:
  Matchmaking(ServerConnection& server, LocalHistory& history, CurrentGame& game)
      : server_(server), history_(history), game_(game) {}

  bool waiting() const { return !server_.session().seeks().empty(); }
  /// What we are waiting on, once the server has confirmed it.
  const v1::Listing* listing() const;
  /// It is an invitation or a challenge to a slow game, which stays open when the user leaves.
  bool outlasts_visit() const;
  /// The code that was last sent in asking for a game.
  const std::string& code() const { return code_; }
  /// The `opening_tip` for the game that was last asked for.
  const std::string& tip() const { return tip_; }
  /// The latest, unless the user is in a game that cannot wait.
  const v1::Listing* challenge_to_answer() const;
  /// How often a challenge has come or gone.
  int challenge_changes() const { return challenge_changes_; }

  /// Sends a Seek, Invite or Accept in place of whatever we were waiting for.
  void find_game(v1::ClientMessage request);
  /// What `outlasts_visit` stays open on the server, unless it is `withdrawn`.
  void stop(bool withdrawn = false);
  /// Ends a challenge that outlasts the visit, whether or not we are waiting on it.
  void withdraw(SeekId challenge);
  /// The next game to come has been asked for in another way.
  void expect_game() { expects_game_ = true; }
  /// For a game that has just come: whether it is the one that was asked for. It says yes once.
  bool has_found_game() { return !waiting() && std::exchange(expects_game_, false); }

  /// Returns whether that is news, and not a renewal after an outage.
  bool on_seek_opened(const v1::Listing& listing);
  /// Returns the closure as a refusal.
  Refusal refusal_for(const v1::SeekClosed& closed) const;
  void on_seek_failed() { expects_game_ = false; }
  void on_challenged(const v1::Listing& listing);
  void on_challenge_closed(std::uint64_t listing_id);
  void on_online() { challenges_.clear(); }

 private:
  void announce_listing() const;

  ServerConnection& server_;
  LocalHistory& history_;
  CurrentGame& game_;
  bool expects_game_ = false;
  std::string code_;
  std::string tip_;
  v1::Listing listing_;
  std::vector<v1::Listing> challenges_;
  int challenge_changes_ = 0;
};

}  // namespace inarow::client
