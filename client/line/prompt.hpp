#pragma once

#include <optional>
#include <string>

#include "client/terminal/input.hpp"

namespace inarow::client {

/// Prompts a person, and returns their next line without the spaces around it; nothing if the input
/// ends or they quit.
std::optional<std::string> next_line(LineInput& input);

/// The same, in small letters.
std::optional<std::string> next_word(LineInput& input);

}  // namespace inarow::client
