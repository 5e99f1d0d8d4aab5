#pragma once

#include <functional>
#include <memory>

#include "client/screen/screen_stack.hpp"

namespace inarow::client {

using ScreenMaker = std::function<std::unique_ptr<Screen>(ScreenStack&)>;

/// Shows the screen, and those that it opens, on the terminal until the user leaves. Returns the
/// exit status. However it ends, the terminal is as it was before anything more is printed.
int run_full_screen(const ScreenMaker& make_first, bool bell = false);

}  // namespace inarow::client
