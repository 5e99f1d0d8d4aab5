#pragma once

#include <memory>
#include <string>
#include <vector>

#include "client/screen/screen_stack.hpp"

namespace inarow::client {

/// Each line of `text`, wrapped to `width`.
std::vector<std::string> wrapped_lines(const std::string& text, int width);

/// A text to read, which scrolls if it is long. `done` is the way out.
std::unique_ptr<Screen> text_screen(std::string title, std::string text, Choice done);

}  // namespace inarow::client
