#pragma once

#include <deque>
#include <memory>
#include <string>

#include "client/hosting/venue.hpp"
#include "client/model/model.hpp"
#include "client/screen/screen_stack.hpp"

namespace inarow::client {

/// What the screens of one visit to a server share. Which of them is shown follows from the model.
struct Visit {
  ScreenStack& screens;
  Model& model;
  /// Offers, chat and notices, oldest first.
  std::deque<std::string> news;

  void note(std::string text);
  /// A server that is only here for one game has none.
  bool has_lobby() const { return model.plan().is_remote(); }
  /// The last few lines of the news, under a heading.
  void draw_news(Canvas& canvas, Rect area) const;
  /// Goes back to where the user came from: a tournament, the lobby, or else out of the visit.
  void leave();

  bool came_from_lobby = std::holds_alternative<goal::Lobby>(model.plan().goal);
};

/// Of the model's present game.
std::unique_ptr<Screen> game_screen(Visit& visit);
std::unique_ptr<Screen> lobby_screen(Visit& visit);
/// Of the model's contest.
std::unique_ptr<Screen> tournament_screen(Visit& visit);

/// Carries out `plan`. A `venue` is kept serving for as long as the screen is open.
std::unique_ptr<Screen> visit_screen(ScreenStack& screens, Plan plan,
                                     std::unique_ptr<Venue> venue = {});

/// Puts a new screen in the place of the top one, or says why it could not be made.
Parsed<void> replace_screen(ScreenStack& screens,
                            const std::function<std::unique_ptr<Screen>()>& make);
/// The same for a visit.
Parsed<void> open_venue(ScreenStack& screens, const std::function<Venue()>& make);

std::unique_ptr<Screen> menu_screen(ScreenStack& screens);
std::unique_ptr<Screen> resume_screen(ScreenStack& screens);
std::unique_ptr<Screen> new_game_form(ScreenStack& screens);
/// A game against the computer from a position, which must not be over.
std::unique_ptr<Screen> play_on_form(ScreenStack& screens, const Game& game);
/// A game against the computer on this machine, of `rules` to begin with.
std::unique_ptr<Screen> computer_form(ScreenStack& screens, const Ruleset& rules);

}  // namespace inarow::client
