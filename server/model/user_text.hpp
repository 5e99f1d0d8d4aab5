#pragma once

#include <string>
#include <string_view>

#include "common/text/parse.hpp"
#include "common/text/unicode.hpp"

namespace inarow::server {

/// What is kept of a line that somebody has typed.
inline std::string user_text(std::string_view typed, std::size_t most_characters) {
  return std::string(trimmed(printable(typed, most_characters)));
}

}  // namespace inarow::server
