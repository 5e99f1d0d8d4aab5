#pragma once

#include <deque>
#include <memory>
#include <string>

#include "client/hosting/venue.hpp"
#include "client/model/model.hpp"
#include "client/screen/desk.hpp"

namespace inarow::client {

/// What the screens of one visit to a server share. Which of them is shown follows from the model.
struct Visit {
  Desk& desk;
  Model& model;
  /// Offers, chat and notices, oldest first.
  std::deque<std::string> news;

  void note(std::string text);
  /// A server that is only here for one game has none.
  bool has_lobby() const {
    return !model.plan().companion && model.plan().public_addresses.empty();
  }
  /// Goes back to where the user came from: the lobby, or else out of the visit.
  void leave();

  bool came_from_lobby = std::holds_alternative<goal::Lobby>(model.plan().goal);
};

/// Of the model's present game.
std::unique_ptr<Screen> game_screen(Visit& visit);
std::unique_ptr<Screen> lobby_screen(Visit& visit);

/// Carries out `plan`. A `venue` is kept serving for as long as the screen is open.
std::unique_ptr<Screen> visit_screen(Desk& desk, Plan plan, std::unique_ptr<Venue> venue = {});

std::unique_ptr<Screen> menu_screen(Desk& desk);

}  // namespace inarow::client
