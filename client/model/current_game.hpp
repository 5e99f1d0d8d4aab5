#pragma once

#include "client/model/second_seat.hpp"
#include "client/model/server_connection.hpp"

namespace inarow::client {

/// The game that the user is playing or watching, or that has just ended, and what they do in it.
class CurrentGame {
 public:
  CurrentGame(EventLoop& loop, ServerConnection& server) : loop_(loop), server_(server) {}

  /// Null between games.
  const GameView* view() const { return server_.session().game(id_); }
  bool playing() const { return in_play() && view()->you; }
  bool watching() const { return in_play() && !view()->you; }
  bool over() const { return view() != nullptr && view()->ending; }
  /// The user is playing a game that cannot wait.
  bool tied() const { return playing() && !is_slow(*view()); }
  /// The user may walk away from `game`, and have others beside it.
  bool is_slow(const GameView& game) const;
  /// A slow game of ours that is not being looked at.
  bool in_background(const GameView& game) const;
  /// A move from the user is due.
  bool your_turn() const;
  /// Whether an interface should offer `action` now.
  bool offers(GameAction action) const;
  /// Friends at a finished table may offer each other another game or clock.
  bool offers_other_terms() const;
  /// The opponent has made an offer that awaits an answer.
  bool offer_to_answer() const;

  // These need a `view`.
  /// "Your move (X)", or "bo to move (O)", for a game in play.
  std::string turn_text() const;
  /// Who does what at this step of an opening; empty outside one.
  std::string step_text() const;
  /// How others can see it: a link, if the server has a page, and a command.
  std::string ways_to_watch() const;
  void move(const Act& act);
  /// Sends an action that needs no more words, whether it is offered or not: the server decides.
  void request(GameAction action);
  /// Offers a rematch with those in place of the last game's.
  void offer_rematch(const Ruleset& rules, const TimeControl& clock, int best_of);
  void say(const std::string& text);
  /// The opponent's offer, if the user has surely seen it. One that has taken the place of another
  /// kind, or of other terms, is refused once, with a word on what it now is.
  std::optional<v1::Offer> seen_offer();
  /// It is refused if that offer has gone meanwhile.
  void answer(const v1::Offer& offer, bool accept);
  /// The request that answers an offer in any game.
  v1::ClientMessage answer_to(const GameId& id, const v1::Offer& offer, bool accept) const;
  /// Writes the record of the finished game to a file, and says so.
  void save() const;

  /// Brings a game out of the background.
  void open(const GameView& game);
  /// One of our own that is in play, or has an offer, is opened. Whatever we are waiting for goes
  /// on meanwhile.
  void watch(const GameId& id);
  bool asked_to_watch(const GameView& game) const { return game.id == asked_to_watch_; }
  /// Looks away from the game, unless `tied`.
  void leave();
  /// Has the plan's companion, if any, take the invitation `code`, or without one its old seat.
  void seat_companion(const std::string& code);

  void on_started(const GameView& game);
  void on_settled(const GameView& game);
  void on_ended(const GameView& game);
  void on_offered(const GameView& game, const v1::Offer& offer);

 private:
  bool in_play() const { return view() != nullptr && !over() && server_.failure().empty(); }
  /// The seat that would send `action`, if any would.
  std::optional<Side> seat_for(GameAction action) const;
  void send(std::optional<Side> seat, v1::ClientMessage message);

  EventLoop& loop_;
  ServerConnection& server_;
  std::optional<SecondSeat> second_seat_;
  GameId id_;
  GameId asked_to_watch_;
  /// The `offer_phrase` of the opponent's last offer that the user may be about to answer.
  std::optional<std::string> offer_in_mind_;
};

}  // namespace inarow::client
