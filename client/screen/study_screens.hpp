#pragma once

#include <memory>
#include <vector>

#include "bot/coach/past_game.hpp"
#include "client/screen/desk.hpp"

namespace inarow::client {

/// Steps through `games`, of which there must be one at least, from the start of the first.
std::unique_ptr<Screen> replay_screen(Desk& desk, std::vector<PastGame> games);

/// The same screen, with the review under way.
std::unique_ptr<Screen> review_screen(Desk& desk, PastGame game);

std::unique_ptr<Screen> learn_screen(Desk& desk);

}  // namespace inarow::client
