#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

#include "common/record/limits.hpp"
#include "common/record/read_game.hpp"

namespace inarow {

/// The text of one record or move list, without its comments but with its line breaks.
struct Entry {
  std::string text;
  /// The line that it starts on.
  std::int64_t line = 0;

  /// Adds what stands `lines` further down, and returns whether the whole is within its limit. The
  /// breaks let an error name its own line.
  bool extend(std::int64_t lines, std::string_view more = {}) {
    text.append(std::min(static_cast<std::size_t>(lines), file_limits::entry_bytes), '\n') += more;
    return text.size() <= file_limits::entry_bytes;
  }
};

inline tl::unexpected<ReadError> too_long(const Entry& entry) {
  return error_at(
      entry.line,
      "the game is longer than the limit of " + std::to_string(file_limits::entry_bytes) + " bytes",
      {ReadFault::too_large});
}

// Moves are pasted from programs in any language, so all three kinds of bracket are alike.
constexpr bool is_opener(char c) { return c == '[' || c == '(' || c == '{'; }
constexpr bool is_closer(char c) { return c == ']' || c == ')' || c == '}'; }

constexpr bool is_one_of(char c, std::string_view set) { return set.find(c) != set.npos; }

/// The first character of `text` that is not a space or a line break, or NUL.
constexpr char first_mark(std::string_view text) {
  const std::size_t position = text.find_first_not_of(" \n");
  return position == std::string_view::npos ? '\0' : text[position];
}

}  // namespace inarow
