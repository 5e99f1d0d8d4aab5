#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>

#include "bot/play/bot_options.hpp"
#include "bot/play/ladder_notice.hpp"
#include "bot/play/thinkers.hpp"

namespace inarow::bot {

/// Plays on a server: finds games, thinks, and answers offers and challenges. It grants takebacks
/// and rematches, and declines draws. Destroying it ends its programs and forfeits nothing.
class NetworkBot final : private SessionObserver, private Thinkers::Observer {
 public:
  /// None of these may destroy the bot.
  class Owner {
   public:
    /// News of the connection, for a person.
    virtual void on_notice(const std::string& text) = 0;
    /// It has played all its games, or with a `failure`, cannot go on.
    virtual void on_done(const std::optional<Refusal>& failure) = 0;
    /// All its programs, if it has any, have started. Called once.
    virtual void on_ready() {}
    /// Its program has lost a game by failing. For a loss on the clock this follows the game's end.
    virtual void on_forfeit(const Forfeit& /*forfeit*/) {}
    /// Unless that makes it leave, which `on_done` tells of.
    virtual void on_cannot_start(const std::string& /*report*/) {}
    /// Whether that opponent is another of the owner's bots, and `is_hopeless`.
    virtual bool is_hopeless(const std::string& /*name*/) const { return false; }
    virtual void on_signed_in() {}
    virtual void on_question(const v1::Question& /*question*/) {}

   protected:
    ~Owner() = default;
  };

  NetworkBot(EventLoop& loop, BotOptions options, Owner& owner);

  /// Once, from `on_ready` on, for a bot that does not connect at once.
  void connect(const Address& address);

  /// Takes on no more games, and is done after those in play.
  void leave(const std::optional<Refusal>& failure = {});

  bool is_in_ladder() const { return in_ladder_; }
  /// Its program cannot start, and it is there only to forfeit.
  bool is_hopeless() const { return thinkers_ && thinkers_->is_hopeless(); }
  /// It left by itself, because of its program.
  bool has_given_up() const { return failure_.has_value(); }

  /// Only once it has begun to connect. A level that connects at once has, from the start.
  Session& session() { return client_->session(); }

 private:
  void on_online(const v1::Welcome& welcome, bool again) override;
  void on_interrupted(const std::string& cause) override;
  void on_failed(const Refusal& cause) override;
  void on_seek_opened(const v1::Listing& listing) override;
  void on_seek_refused(SeekId id, const Refusal& refusal) override;
  void on_seek_closed(const v1::SeekClosed& closed) override;
  void on_challenged(const v1::Listing& listing) override;
  void on_tournament(const v1::TournamentSummary& summary) override;
  void on_announcement(const std::string& text) override;
  void on_passed_over(const std::string& text) override { owner_.on_notice(text); }
  void on_question(const v1::Question& question) override { owner_.on_question(question); }
  void on_started(const GameView& view) override;
  void on_settled(const GameView& view) override;
  void on_ended(const GameView& view) override;
  void on_offered(const GameView& view, const v1::Offer& offer) override;
  void on_offer_closed(const GameView& view, const v1::Offer& offer, v1::Closure closure) override;

  void on_ready() override;
  void on_cannot_start(const std::string& report) override;
  void on_move(const GameId& id, Revision revision, const Act& act) override;
  void on_resign(const GameId& id) override;
  void on_forfeit(const Forfeit& forfeit, bool over) override;

  const std::string& code() const { return options_.client.address.code; }
  bool is_awaited() const { return !tournament_.empty() && !in_ladder_; }
  /// Leaves if its program cannot play `rules`.
  bool accept_rules(const Ruleset& rules);
  /// Forfeits the game if it cannot be aborted.
  void abort(const GameId& id, Reason otherwise);
  /// How many more games it may take on now.
  int room();
  void find_games();
  void look_at_other_seeks();
  /// Calls `answer` once it has withdrawn a seek, if it has no room without that.
  void make_room_for(const std::function<void()>& answer);
  void decline(std::uint64_t listing_id, const std::string& reason);
  void consider_challenge(const v1::Listing& listing);
  void consider_rematch(const GameId& id, const v1::Offer& offer);
  void count_forfeits(const GameView& ended);
  void finish(const std::optional<Refusal>& failure);

  EventLoop& loop_;
  BotOptions options_;
  Owner& owner_;
  std::optional<Client> client_;
  /// It leaves as soon as this has been given.
  std::optional<LadderNotice> notice_;
  /// Null if its program cannot play the game that was asked for.
  std::unique_ptr<Thinkers> thinkers_;
  /// Makes the first report to the owner from the loop.
  Timer opening_;
  /// Ends a pause in seeking.
  Timer retry_;
  Timer lonely_{loop_, [this] { look_at_other_seeks(); }};
  std::string said_of_others_;
  std::set<GameId> live_;
  /// Those whose challenges it has asked to take.
  std::multiset<std::string> accepting_;
  /// The id of the tournament, once the code is known to be one's.
  std::string tournament_;
  bool in_ladder_ = false;
  /// The causes, for games whose end it has yet to hear of.
  std::map<GameId, std::string> forfeited_;
  int forfeits_running_ = 0;
  int finished_ = 0;
  /// Places held for rematches that are being arranged, and for seeks that are being withdrawn.
  int reserved_ = 0;
  /// Why it is leaving, if that is a failure.
  std::optional<Refusal> failure_;
  bool ready_ = false;
  bool signed_in_ = false;
  /// The code has yet to be sent for the first time.
  bool code_due_ = false;
  bool paused_ = false;
  bool leaving_ = false;
  bool done_ = false;
  bool said_waiting_ = false;
  bool said_to_wait_ = false;
};

}  // namespace inarow::bot
