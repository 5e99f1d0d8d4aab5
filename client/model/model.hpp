#pragma once

#include <memory>
#include <optional>
#include <set>

#include "client/model/local_history.hpp"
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
  /// A slow game, whose events so far have passed in the background, is now the model's game.
  virtual void on_opened(const GameView& view) = 0;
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

  /// A tournament that the user has entered, or is looking at.
  struct Contest {
    std::string id;
    /// Empty for one that is only looked at.
    std::string code;
    /// As last heard. Until then it has no summary.
    v1::Tournament report;
    v1::LiveGameList boards;
    std::uint32_t told_of_round = 0;
    bool over = false;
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
  /// The user may walk away from it, and have others beside it.
  bool is_slow(const GameView& view) const;
  /// A slow game of ours that is not being looked at.
  bool in_background(const GameView& view) const;
  /// The user is playing a game that cannot wait.
  bool tied() const { return phase() == Phase::playing && !is_slow(*game()); }
  /// As `Session::own_games`.
  std::vector<const GameView*> own_games() const { return client_.session().own_games(); }
  /// The most urgent other game that waits for the user, or else the next of this one's series.
  const GameView* game_to_go_on_to() const;
  /// How others can see the model's game: a link, if the server has a page, and a command.
  std::string ways_to_watch() const;

  const std::optional<Contest>& contest() const { return contest_; }
  /// We have entered it, and it is not over.
  bool in_tournament() const { return contest_ && !contest_->code.empty() && !contest_->over; }
  /// And the model's game is one of it.
  bool tournament_goes_on() const;

  /// As last heard.
  const v1::Lobby& lobby() const { return lobby_; }
  /// Rises when that changes.
  int lobby_version() const { return lobby_version_; }
  /// What we are waiting on, in `Phase::waiting`, once the server has confirmed it.
  const v1::Listing* listing() const;
  /// Others' seeks for the game that we seek, on other terms.
  std::vector<v1::Listing> near_matches() const;
  /// What is played here, the likeliest for the user first; or for `player`, if that is known.
  std::vector<Ruleset> likely_rules(const std::string& player = {}) const;

  /// The opponent has made an offer that awaits an answer.
  bool offer_to_answer() const;
  bool challenge_to_answer() const { return !challenges_.empty() && !tied(); }
  /// A move from the user is due.
  bool your_turn() const;
  /// "Your move (X)", or "bo to move (O)", for a game in play.
  std::string turn_text() const;
  /// An action has not had its answer yet.
  bool busy() const { return busy_ > 0; }
  const std::vector<v1::Listing>& challenges() const { return challenges_; }
  /// Why the visit cannot go on, in `Phase::failed`.
  const std::string& failure() const { return failure_; }

  // These need a `game()`. A refusal goes to the view.
  void move(const Act& what);
  void resign();
  void abort();
  void offer(v1::OfferKind kind);
  void say(const std::string& text);

  /// Writes the record of the finished game to a file, and says so.
  void save();

  /// The opponent's offer, if the user has surely seen it. One that has taken the place of another
  /// kind is refused once, with a word on what it now is.
  std::optional<v1::Offer> seen_offer();
  /// It is refused if that offer has gone meanwhile.
  void answer(const v1::Offer& offer, bool accept);
  /// Answers the opponent's offer, or else the latest challenge. With a `kind`, only an offer of
  /// that.
  void answer(bool accept, std::string_view kind = {});

  /// Sends a Seek, Invite or Accept in place of whatever we were waiting for.
  void find_game(v1::ClientMessage request);
  /// Says that we are ready for the tournament's next game, or opens `game_to_go_on_to`.
  void next_game();
  /// One of our own in play is opened. Whatever we are waiting for goes on meanwhile.
  void watch(const GameId& id);
  /// Looks away from a game, unless `tied`.
  void leave_game();
  /// An invitation to a slow game stays open on the server, unless it is `withdrawn`.
  void stop_waiting(bool withdrawn = false);
  /// Keeps `lobby` up to date, until a game begins.
  void follow_lobby();
  void look_at_tournament(const std::string& id);
  void leave_tournament();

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
  void on_lobby(const v1::Lobby& lobby) override;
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
  void open(const GameView& view);
  void suggest_level(const GameView& view);
  void on_slow_game_settled(const GameView& view);
  void act(Session& by, v1::ClientMessage request, const Session::OnReply& on_accepted = {});

  // Reaching the plan's goal. These are in arrival.cpp.
  void pursue_goal(const v1::Welcome& welcome);
  void invite(const goal::Invite& wanted, const v1::Welcome& welcome);
  void follow_used_code(const std::string& code, const Refusal& refusal);
  void watch_newest();
  void seat_companion(const std::string& code);

  // In tournament.cpp.
  void note_tournament(const std::string& id);
  void poll_tournament();
  void on_report(const v1::Tournament& report);

  /// In waiting.cpp.
  void tell_of_alternatives();

  /// The goal could not be reached, or in the lobby, an attempt came to nothing.
  void give_up(const Refusal& refusal);
  void changed() { change_timer_.no_later_than(EventLoop::now()); }

  EventLoop& loop_;
  Plan plan_;
  View& view_;
  Client client_;
  LocalHistory history_{plan_, client_.session(),
                        [this](const std::string& text) { view_.on_notice(text); }};
  std::unique_ptr<SecondSeat> second_seat_;
  Timer change_timer_{loop_, [this] { view_.on_changed(); }};
  Timer watch_timer_{loop_, [this] { watch_newest(); }};
  Timer poll_timer_{loop_, [this] { poll_tournament(); }};
  int watch_attempts_ = 0;
  /// The first welcome, until all the games that it names have come.
  std::optional<v1::Welcome> welcome_;
  bool arrived_ = false;
  /// The plan's goal has been met, or was only the lobby.
  bool goal_met_ = false;
  /// A game has been asked for and has not come. `code_` is the one that was last sent for that.
  bool expects_game_ = false;
  std::string code_;
  v1::Listing listing_;
  GameId current_;
  GameId asked_to_watch_;
  /// Our slow games that have settled since they started.
  std::set<GameId> known_;
  /// The kind of the opponent's last offer that the user may be about to answer.
  std::optional<v1::OfferKind> offer_in_mind_;
  std::optional<Contest> contest_;
  v1::Lobby lobby_;
  int lobby_version_ = 0;
  bool follows_lobby_ = false;
  /// What has been said of the alternatives to our seek.
  std::set<std::string> suggested_;
  int busy_ = 0;
  std::vector<v1::Listing> challenges_;
  std::string failure_;
};

}  // namespace inarow::client
