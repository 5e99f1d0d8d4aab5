#pragma once

#include "client/model/tournament_view.hpp"

namespace inarow::client {

/// Gets the user to where their plan, or a code, leads.
class Arrival {
 public:
  Arrival(EventLoop& loop, ServerConnection& server, LocalHistory& history, CurrentGame& game,
          Matchmaking& matchmaking, TournamentView& tournament)
      : server_(server),
        history_(history),
        game_(game),
        matchmaking_(matchmaking),
        tournament_(tournament),
        watch_timer_(loop, [this] { watch_newest(); }) {}

  /// The user's unfinished games have come, and the plan's goal has been asked for.
  bool done() const { return done_; }

  void on_online(const v1::Welcome& welcome);
  /// Goes on to the goal if that was the last game to come.
  void on_game_settled();
  /// The code of an invitation that is no longer open may still lead to its game or tournament.
  void follow_used_code(const std::string& code, const Refusal& refusal);

 private:
  void pursue_goal();
  void invite(const goal::Invite& wanted);
  void watch_newest();

  ServerConnection& server_;
  LocalHistory& history_;
  CurrentGame& game_;
  Matchmaking& matchmaking_;
  TournamentView& tournament_;
  Timer watch_timer_;
  int watch_attempts_ = 0;
  v1::Welcome welcome_;
  bool done_ = false;
};

}  // namespace inarow::client
