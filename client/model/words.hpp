#pragma once

#include <functional>
#include <string>

#include "bot/coach/past_game.hpp"
#include "client/model/plan.hpp"
#include "common/session/game_view.hpp"

/// The sentences that the client says, wherever it shows them.
namespace inarow::client {

/// `4:05`, or `0:07.3` when tenths matter.
std::string clock_text(Millis time);

/// `ann (1612)`, `deep-toe (bot, 1500?)`: a question mark is a provisional rating.
std::string player_text(const v1::Player& player);

/// "connect4, 5+3, rated"
std::string settings_text(const v1::Settings& settings);

PastGame past_game(const GameView& view);
using inarow::past_game;

/// What the player on turn can type: "swap to take X, or a cell such as h8 to take O".
std::string act_help(const Game& game);

/// The forbidden cells and why, as a sentence; mostly empty.
std::string forbidden_text(const Game& game);

/// `inarow VERB ADDRESS`, quoted where a shell would otherwise mangle it.
std::string command_for(std::string_view verb, const Address& address);

/// The link to an invitation on a server whose `Welcome.page` is `page`; empty if there is none.
std::string link_for(const Address& invitation, std::string_view page);

/// Why an invitation cannot be taken, and what to do; empty if that is not known.
std::string fate_text(const v1::Invitation& invitation);

/// The command with which others can follow a game of this visit.
std::string watch_command(const Plan& plan, const GameId& game);

/// Turns each event of a game into a sentence.
class Narrator : public GameObserver {
 public:
  /// In a `shared_keyboard` game nobody is "you".
  Narrator(bool shared_keyboard, std::function<void(const std::string&)> say)
      : shared_keyboard_(shared_keyboard), say_(std::move(say)) {}

  void on_started(const GameView& view) override;
  void on_moved(const GameView& view) override;
  void on_chose(const GameView& view, OpeningChoice choice) override;
  void on_taken_back(const GameView& view) override;
  void on_ended(const GameView& view) override;
  void on_presence(const GameView& view, Side side) override;
  void on_offered(const GameView& view, const v1::Offer& offer) override;
  void on_offer_closed(const GameView& view, const v1::Offer& offer, v1::Closure closure) override;
  void on_said(const GameView& view, Side side, const std::string& text) override;

 protected:
  /// After a move that settled the colours.
  void tell_if_took_o(const GameView& view) const;

 private:
  void tell_colours(const GameView& view) const;
  bool is_you(const GameView& view, Side side) const {
    return !shared_keyboard_ && view.you == side;
  }

  bool shared_keyboard_;
  std::function<void(const std::string&)> say_;
};

}  // namespace inarow::client
