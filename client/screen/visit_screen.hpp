#pragma once

#include <deque>
#include <memory>
#include <string>
#include <vector>

#include "client/hosting/venue.hpp"
#include "client/model/visit.hpp"
#include "client/screen/screen_stack.hpp"

namespace inarow::client {

/// What the screens of one visit to a server share.
struct VisitContext {
  ScreenStack& screens;
  Visit& visit;
  /// Offers, chat and notices, oldest first.
  std::deque<std::string> news;

  void note(std::string text);
  /// The last few lines of the news, under a heading.
  void draw_news(Canvas& canvas, Rect area) const;
  /// Goes back to where the user came from: a tournament, the lobby, or else out of the visit.
  void leave();
  /// To accept or decline the latest challenge, if there is one.
  Choices challenge_choices() const;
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
