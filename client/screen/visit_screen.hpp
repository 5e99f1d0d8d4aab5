#pragma once

#include <memory>
#include <string>
#include <vector>

#include "client/hosting/venue.hpp"
#include "client/model/visit.hpp"
#include "client/screen/messages.hpp"
#include "client/screen/screen_stack.hpp"

namespace inarow::client {

/// What the screens of one visit to a server share.
struct VisitContext {
  ScreenStack& screens;
  Visit& visit;
  Messages news;
  /// The screen of the messages, while it is open.
  const Screen* reader = nullptr;

  void note(std::string text);
  /// Goes back to where the user came from: a tournament, the lobby, or else out of the visit.
  void leave();
  /// What waits for an answer: the opponent's offer, or else the latest challenge, or else a
  /// rematch of another game. Empty if nothing does.
  std::string offer_in_words() const;
  /// The same, with the keys that answer it.
  std::string question() const;
  /// To accept or decline that. An offer always asks for Enter, and with `ask_first` a challenge.
  Choices answer_choices(bool ask_first = false);
  /// To withdraw the user's offer of a rematch of the current game.
  Choices withdraw_choices();
  Choices chat_choices();
  Choice messages_choice();
  /// Opens a form for a rematch of the current game with another game or clock.
  void open_rematch_form();
  /// To block or report those players or the latest challenger, and to set the user's privacy.
  Choices safety_choices(std::vector<std::string> players);

  bool came_from_lobby = std::holds_alternative<goal::Lobby>(visit.plan().goal);
};

std::unique_ptr<Screen> game_screen(VisitContext& context);
std::unique_ptr<Screen> lobby_screen(VisitContext& context);
std::unique_ptr<Screen> tournament_screen(VisitContext& context);

/// Carries out `plan`, showing whichever of those suits what the user is doing.
std::unique_ptr<Screen> visit_screen(ScreenStack& screens, Plan plan);
/// Puts a visit in the place of the top screen, or returns what `make` has thrown.
Parsed<void> start_visit(ScreenStack& screens, const std::function<Plan()>& make);

std::unique_ptr<Screen> menu_screen(ScreenStack& screens);
std::unique_ptr<Screen> resume_screen(ScreenStack& screens);
std::unique_ptr<Screen> new_game_form(ScreenStack& screens);
/// A game against the computer from a position, which must not be over.
std::unique_ptr<Screen> play_on_form(ScreenStack& screens, const Game& game);
/// A game against the computer on this machine, of `rules` to begin with.
std::unique_ptr<Screen> computer_form(ScreenStack& screens, const Ruleset& rules);

}  // namespace inarow::client
