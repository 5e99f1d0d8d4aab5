#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "client/screen/screen_stack.hpp"
#include "client/study/study_file.hpp"

namespace inarow::client {

/// Gets a game's place in the list, from 0.
using OpenGame = std::function<void(int)>;

/// The games of a file, or those that reached `position`. Without `open`, they open on the
/// analysis board.
std::unique_ptr<Screen> game_list_screen(ScreenStack& screens, std::shared_ptr<StudyFile> file,
                                         std::optional<Game> position = {}, OpenGame open = {});

/// Asks for the file's filter, and calls `on_change` once it is set.
Choice filter_choice(ScreenStack& screens, StudyFile& file, Task on_change);

}  // namespace inarow::client
