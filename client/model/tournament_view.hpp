#pragma once

#include "client/model/matchmaking.hpp"

namespace inarow::client {

/// A tournament that the user has entered, or is looking at. It asks for the standings between
/// games, since to follow the tournament would be to hear every move of it.
class TournamentView {
 public:
  struct State {
    std::string id;
    /// Empty for one that is only looked at.
    std::string code;
    /// As last heard. Until then it has no summary.
    v1::Tournament report;
    v1::LiveGameList boards;
    std::uint32_t told_of_round = 0;
    bool over = false;
  };

  TournamentView(EventLoop& loop, ServerConnection& server, LocalHistory& history,
                 CurrentGame& game, Matchmaking& matchmaking)
      : server_(server),
        history_(history),
        game_(game),
        matchmaking_(matchmaking),
        poll_timer_(loop, [this] { poll(); }) {}

  const std::optional<State>& state() const { return state_; }
  /// We have entered it, and it is not over.
  bool entered() const { return state_ && !state_->code.empty() && !state_->over; }
  /// And the current game is one of it.
  bool goes_on() const;

  void look_at(const std::string& id);
  void leave();

  /// The code that we sent has led to tournament `id`; or to none, if that is empty.
  void on_entered(const std::string& id);
  void on_entry_closed(const std::string& code);
  void on_summary(const v1::TournamentSummary& summary);

 private:
  void poll();
  void on_report(const v1::Tournament& report);

  ServerConnection& server_;
  LocalHistory& history_;
  CurrentGame& game_;
  Matchmaking& matchmaking_;
  Timer poll_timer_;
  std::optional<State> state_;
};

}  // namespace inarow::client
