#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>

#include "client/model/plan.hpp"
#include "client/model/second_seat.hpp"

namespace inarow::client {

/// What a Model tells whoever presents it, besides the events of games.
class View {
 public:
  /// News that belongs to no game, as a sentence.
  virtual void on_notice(const std::string& text) = 0;
  /// Our invitation is open, at each of `addresses`, and for a browser at `link` unless that is
  /// empty.
  virtual void on_invitation(const std::vector<Address>& addresses, const std::string& link) = 0;
  virtual void on_refused(const Refusal& refusal) = 0;
  /// Something has changed. This comes by itself from the loop, once the model is at rest.
  virtual void on_changed() = 0;

 protected:
  ~View() = default;
};

/// What the user sees and can do during one visit to a server, however it is presented.
class Model final : private SessionObserver {
 public:
  enum class Phase : std::uint8_t { arriving, lobby, waiting, playing, watching, over, failed };

  /// The running score of the games in a row between the same two players.
  struct Series {
    std::map<std::string, int> wins;
    int draws = 0;
    int games = 0;
  };

  Model(EventLoop& loop, Plan plan, View& view);

  void add_observer(GameObserver& observer) { session().add_observer(observer); }

  const Plan& plan() const { return plan_; }
  Phase phase() const;
  bool online() const { return client_.session().online(); }
  const std::string& name() const { return client_.session().name(); }
  /// The game being played or watched, or that has just ended.
  const GameView* game() const { return client_.session().game(current_); }
  bool shared_keyboard() const { return plan_.companion && !plan_.companion->level; }
  /// The coach helps only against the computer, where it wrongs nobody.
  bool coached() const { return plan_.companion && plan_.companion->level; }
  /// The game is one of a tournament that we have entered, and that has more to come.
  bool tournament_goes_on() const;
  /// The opponent has made an offer that awaits an answer.
  bool offer_to_answer() const;
  /// A move from the user is due.
  bool your_turn() const;
  /// "Your move (X)", or "bo to move (O)", for a game in play.
  std::string turn_text() const;
  /// An action has not had its answer yet.
  bool busy() const { return busy_ > 0; }
  const Series& series() const { return series_; }
  const std::vector<v1::Listing>& challenges() const { return challenges_; }
  /// Why the visit cannot go on, in `Phase::failed`.
  const std::string& failure() const { return failure_; }

  // These need a `game()`. A refusal goes to the view.
  void move(const Act& what);
  void resign();
  void abort();
  void offer(v1::OfferKind kind);
  void say(const std::string& text);

  /// Answers the opponent's offer, or else the latest challenge.
  void answer(bool accept);

  /// Sends a Seek, Invite or Accept in place of whatever we were waiting for.
  void find_game(v1::ClientMessage request);
  /// Says that we are ready for the tournament's next game.
  void next_game();
  void watch(const GameId& id);
  /// Stops waiting for a game or watching one, or leaves one that is over.
  void back_to_lobby();

  /// Asks for a list. `on_page` is called only if it is not refused.
  void fetch(v1::ClientMessage request, std::function<void(const v1::ServerMessage&)> on_page);

 private:
  void on_online(const v1::Welcome& welcome, bool again) override;
  void on_interrupted(const std::string& cause) override;
  void on_failed(const Refusal& cause) override;
  void on_seek_opened(const v1::Listing& listing) override;
  void on_seek_refused(SeekId id, const Refusal& refusal) override;
  void on_seek_closed(const v1::SeekClosed& closed) override;
  void on_challenged(const v1::Listing& listing) override;
  void on_challenge_closed(std::uint64_t listing_id) override;
  void on_tournament(const v1::TournamentSummary& summary) override;
  void on_announcement(const std::string& text) override;
  void on_passed_over(const std::string& text) override;
  void on_started(const GameView& view) override;
  void on_settled(const GameView& view) override;
  void on_ended(const GameView& view) override;
  void on_presence(const GameView& view, Side side) override;
  void on_offered(const GameView& view, const v1::Offer& offer) override;
  void on_offer_closed(const GameView& view, const v1::Offer& offer, v1::Closure closure) override;

  Session& session() { return client_.session(); }
  /// The session that acts for `side`: the second seat's, for the friend at the same keyboard.
  Session& session_for(Side side);
  void pursue_goal(const v1::Welcome& welcome);
  void invite(const goal::Invite& wanted, const v1::Welcome& welcome);
  void tell_of_game_lost_while_away();
  void note_tournament(const std::string& id);
  void watch_newest();
  void seat_companion(const std::string& code);
  void act(Session& by, v1::ClientMessage request, const Session::OnReply& on_accepted = {});
  void stop_waiting();
  /// The goal could not be reached, or in the lobby, an attempt came to nothing.
  void give_up(const Refusal& refusal);
  void changed() { change_timer_.no_later_than(EventLoop::now()); }

  EventLoop& loop_;
  Plan plan_;
  View& view_;
  Client client_;
  std::unique_ptr<SecondSeat> second_seat_;
  Timer change_timer_;
  Timer watch_timer_;
  int watch_attempts_ = 0;
  /// The plan's goal has been met, or was only the lobby.
  bool goal_met_ = false;
  std::optional<SeekId> announced_seek_;
  GameId current_;
  /// Our games in play. There is more than one only if another client began them.
  std::set<GameId> live_;
  /// The current game has been seen in play, so it is not one from a history.
  bool seen_in_play_ = false;
  /// The tournament that the plan's code has entered us in, until it is over.
  std::string tournament_;
  int busy_ = 0;
  Series series_;
  std::vector<v1::Listing> challenges_;
  std::string failure_;
};

}  // namespace inarow::client
