#pragma once

#include <map>
#include <optional>
#include <string>

#include "client/model/matchmaking.hpp"

namespace inarow::client {

/// The tournaments that the user is in, and the one that is on view.
///
/// A person attends: the server keeps their readiness, and its entries say where they stand. A
/// script, and anybody in a ladder, sends an `Accept` for each game. The standings are asked for,
/// since to follow the tournament would be to hear every move of it.
class TournamentView {
 public:
  struct State {
    std::string id;
    /// That with which we have come, if any.
    std::string code;
    /// Each of our games takes an `Accept`.
    bool accepts = false;
    /// As last heard. Until then it has no summary.
    v1::Tournament report;
    v1::LiveGameList boards;
    Instant stale_at;
    bool over = false;
  };

  TournamentView(ServerConnection& server, LocalHistory& history, CurrentGame& game,
                 Matchmaking& matchmaking)
      : server_(server), history_(history), game_(game), matchmaking_(matchmaking) {}

  const std::optional<State>& state() const { return state_; }
  /// Ours in the tournament on view. With none on view, it is that of the one that starts first.
  const v1::Entry* entry() const;
  /// We play in the one on view by an `Accept` for each game, and it is not over.
  bool accepts() const { return state_ && state_->accepts && !state_->over; }
  /// And the current game is one of it.
  bool awaits_accept() const;
  /// Whether to say so of the tournament of `entry`, or of that on view, may change anything.
  bool can_be(v1::Attendance attendance) const;
  void attend(v1::Attendance attendance);
  /// Where the user stands there just now, or how it ended, as sentences.
  std::string status_text() const;

  /// `then` is for when its standings have come, as with `refresh`.
  void look_at(const std::string& id, Task then = {});
  /// Looks away. Whoever attends goes on doing so.
  void leave();
  /// Fetches the standings and the boards of the one on view.
  void refresh(Task then = {});
  /// The same if they are old, for a screen that shows them.
  void keep_fresh();

  void on_online(const v1::Welcome& welcome);
  /// The code that we sent has led to tournament `id`; or to none, if that is empty.
  void on_entered(const std::string& id);
  void on_entry_closed(const std::string& code, const Refusal& refusal);
  void on_own_game(const GameView& view);
  void on_entry(const v1::Entry& entry);
  void on_summary(const v1::TournamentSummary& summary);

 private:
  void refuse_for_want_of_one();
  void show(const std::string& id);
  /// Attends the tournament that `code` has led to, in place of our `Accept`.
  void take_part(const std::string& id, const std::string& code,
                 std::function<void(const Refusal&)> on_refused);
  void conclude(const std::string& id);
  void on_report(const v1::Tournament& report);

  ServerConnection& server_;
  LocalHistory& history_;
  CurrentGame& game_;
  Matchmaking& matchmaking_;
  std::optional<State> state_;
  /// By id. One that the welcome has only announced has no summary.
  std::map<std::string, v1::Entry> entries_;
  /// By id: the codes that we have bookmarked.
  std::map<std::string, std::string> codes_;
};

v1::ClientMessage attend_request(const std::string& id, const std::string& code,
                                 v1::Attendance attendance);

}  // namespace inarow::client
