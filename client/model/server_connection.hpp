#pragma once

#include "client/model/plan.hpp"

namespace inarow::client {

/// What a visit tells the full screen or line mode, besides the events of games.
class Presenter {
 public:
  /// News that belongs to no game, as a sentence.
  virtual void on_notice(const std::string& text) = 0;
  /// Our invitation is open, at each of `addresses`, and for a browser at `link` unless that is
  /// empty.
  virtual void on_invitation(const std::vector<Address>& addresses, const std::string& link) = 0;
  /// A slow game, whose events so far have passed in the background, is now the current game.
  virtual void on_opened(const GameView& view) = 0;
  virtual void on_refused(const Refusal& refusal) = 0;
  /// Something has changed. This comes by itself from the loop, once the visit is at rest.
  virtual void on_changed() = 0;
  /// The user is told when a rematch changes the game or the clock, and so may accept one that
  /// does.
  virtual bool shows_terms() const { return true; }

 protected:
  ~Presenter() = default;
};

/// Carries the user's requests to the server, and their refusals back to the user.
class ServerConnection {
 public:
  using OnAccepted = std::function<void(const v1::ServerMessage&)>;

  ServerConnection(EventLoop& loop, Plan plan, Presenter& presenter, SessionObserver& observer)
      : plan_(std::move(plan)),
        presenter_(presenter),
        client_(loop, observer, plan_.client),
        change_timer_(loop, [this] { presenter_.on_changed(); }) {}

  const Plan& plan() const { return plan_; }
  Presenter& presenter() const { return presenter_; }
  Session& session() { return client_.session(); }
  const Session& session() const { return client_.session(); }
  bool online() const { return session().online(); }
  const std::string& name() const { return session().name(); }
  const v1::Site& site() const { return session().site(); }
  /// The games that the operator offers, the default first; none if they have not chosen.
  std::vector<Ruleset> site_games() const;
  Ruleset default_game() const;

  /// A request of the user's has not had its answer yet.
  bool busy() const { return unanswered_ > 0; }
  /// The plan's goal has been met, or was only the lobby.
  bool goal_met() const { return goal_met_; }
  /// Why the visit cannot go on; empty while it can.
  const std::string& failure() const { return failure_; }

  /// A refusal goes to `give_up`.
  void request(v1::ClientMessage message, OnAccepted on_accepted = {});
  /// From any seat's session, and with a refusal left to the caller.
  void request(Session& by, v1::ClientMessage message, Session::OnReply on_reply);

  /// As those of `Session`, but that they keep us `busy`. A refusal concerns nobody.
  void recall(const GameId& id, Task then = {}) { session().recall(id, awaited(std::move(then))); }
  void cancel(SeekId id) { session().cancel(id, awaited({})); }
  /// Before the goal is met this ends the visit. Afterwards the user is only told.
  void give_up(const Refusal& refusal);
  void fail(const Refusal& cause);
  void meet_goal() { goal_met_ = true; }
  void set_resume_command(std::string command) { plan_.resume_command = std::move(command); }
  void notice(const std::string& text) const { presenter_.on_notice(text); }
  void changed() { change_timer_.no_later_than(EventLoop::now()); }

 private:
  Session::OnReply awaited(Task on_accepted);

  Plan plan_;
  Presenter& presenter_;
  Client client_;
  Timer change_timer_;
  int unanswered_ = 0;
  bool goal_met_ = false;
  std::string failure_;
};

}  // namespace inarow::client
