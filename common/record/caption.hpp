#pragma once

#include <cstddef>
#include <string_view>

namespace inarow {

/// The length of what comes before the game in `Input: moves = [[0,0]]` or `Game 2: b2 a1`. That
/// is all of a line that only decorates a file, or that stands around a problem's example.
std::size_t caption_length(std::string_view line);

}  // namespace inarow
