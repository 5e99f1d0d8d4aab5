#pragma once

#include <functional>
#include <optional>
#include <string>

#include "bot/coach/past_game.hpp"
#include "client/model/plan.hpp"
#include "common/session/game_view.hpp"

/// The sentences that the client says, wherever it shows them.
namespace inarow::client {

/// The end of each message that tells of an offer or a challenge.
inline constexpr const char* accept_or_decline = ": accept or decline?";

/// `4:05`, `0:07.3` when tenths matter, or `2d 5h`.
std::string clock_text(Millis time);

/// `ann (1612)`, `deep-toe (bot, 1500?)`: a question mark is a provisional rating.
std::string player_text(const v1::Player& player);

/// "connect4, 5+3, rated"
std::string settings_text(const v1::Settings& settings);

/// "connect4, 5+3, rated, against bo", for a game of the user's.
std::string meeting_text(const GameView& view);

/// "Waiting for an opponent: connect4, 5+3, rated"
std::string waiting_text(const v1::Listing& seek);
/// "bo (1500?) challenges you to connect4, 5+3, rated"
std::string challenge_text(const v1::Listing& challenge);

/// "Your challenge to bo stays open: connect4, 1d/move, rated"
std::string own_challenge_text(const v1::Listing& challenge);
/// Those of a rematch that has any, if this version can read them.
std::optional<Settings> new_terms_of(const v1::Offer& offer);
/// "draw", or "rematch with connect4 instead of tictactoe".
std::string offer_phrase(const GameView& view, const v1::Offer& offer);
/// "bo offers a draw"
std::string offer_text(const GameView& view, const v1::Offer& offer);
/// The same for the open offer of a game that is not on the screen, which it names.
std::string rematch_text(const GameView& view);
/// "Series: 2-1 to ann, 1 drawn", or "Series: level at 1-1".
std::string score_text(const GameView& view);
/// That, or once a best of several is decided, "ann wins the series 2-1".
std::string series_text(const GameView& view);

PastGame past_game(const GameView& view);
using inarow::past_game;

/// The forbidden cells and why, as a sentence; mostly empty.
std::string forbidden_text(const Game& game);

/// `inarow VERB ADDRESS`, quoted where a shell would otherwise mangle it.
std::string command_for(std::string_view verb, const Address& address);
/// The address as a word of such a command.
std::string for_shell(const Address& address);

/// The link to an invitation on a server whose `Welcome.page` is `page`; empty if there is none.
std::string link_for(const Address& invitation, std::string_view page);

/// Why an invitation cannot be taken, and what to do; empty if that is not known.
std::string fate_text(const v1::Invitation& invitation);

/// Turns each event of a game into a sentence.
class Narrator : public GameObserver {
 public:
  using Say = std::function<void(const GameView&, const std::string&)>;

  /// At a shared keyboard nobody is "you".
  Narrator(const Plan& plan, Say say)
      : shared_keyboard_(plan.shared_keyboard()),
        is_local_(plan.companion.has_value()),
        say_(std::move(say)) {}

  void on_started(const GameView& view) override;
  void on_moved(const GameView& view) override;
  void on_chose(const GameView& view, OpeningChoice choice) override;
  void on_taken_back(const GameView& view) override;
  void on_ended(const GameView& view) override;
  void on_presence(const GameView& view, Side side) override;
  void on_offered(const GameView& view, const v1::Offer& offer) override;
  void on_offer_closed(const GameView& view, const v1::Offer& offer, v1::Closure closure) override;
  void on_said(const GameView& view, Side side, const std::string& text) override;
  void on_unheard(const GameView& view) override;
  /// For a game that is opened after its events: what has been said, and what is offered.
  void tell_chat_and_offer(const GameView& view);

 protected:
  /// At the start of a Renju opening, whose players say Black and White.
  void tell_colour_names(const GameView& view) const;
  /// After an act: who has which colour, if it has settled that.
  void tell_if_colours_settled(const GameView& view) const;
  /// After an end: who made the game void, if they did so by not moving.
  void tell_who_was_late(const GameView& view) const;

 private:
  bool is_you(const GameView& view, Side side) const {
    return !shared_keyboard_ && view.you == side;
  }

  bool shared_keyboard_;
  bool is_local_;
  Say say_;
};

}  // namespace inarow::client
