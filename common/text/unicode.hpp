#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace inarow {

/// `text` made safe for a terminal or a log: control characters, line breaks and direction
/// overrides become spaces, bytes that are not UTF-8 become U+FFFD, and at most `max_characters`
/// are kept.
std::string printable(std::string_view text, std::size_t max_characters = 1000);

/// The same, but that it keeps its lines.
std::string printable_lines(std::string_view text, std::size_t max_characters);

/// A piece of somebody's input for an error message: printable, short and in single quotes.
std::string in_quotes(std::string_view text);

/// `message`, cut off where it quotes a database's URL that was given in the wrong place.
std::string without_secrets(std::string message);

std::size_t count_characters(std::string_view text);

/// The terminal columns that `text` takes.
int display_width(std::string_view text);

/// The longest start of `text` that fits in `columns`.
std::string_view clipped(std::string_view text, int columns);

/// `text` followed by enough spaces to fill `columns`.
std::string padded(std::string_view text, int columns);

/// Breaks `text` into lines of at most `width` columns, at spaces where it can.
std::vector<std::string> wrapped(std::string_view text, int width);

/// Removes the first character of `text`, which must not be empty, and returns it.
/// A byte that is not UTF-8 comes out as U+FFFD.
char32_t take_character(std::string_view& text);

void append_character(std::string& text, char32_t character);

/// 0 for a combining mark, 2 for a wide character, else 1.
int character_width(char32_t character);

}  // namespace inarow
