#include "common/text/unicode.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>

namespace inarow {
namespace {

constexpr char32_t replacement = 0xFFFD;

bool is_safe(char32_t character) {
  // Joiners spell words in Persian and in Indic scripts, and hold emoji together.
  if (character == 0x200C || character == 0x200D) return true;
  switch (utf8proc_category(static_cast<utf8proc_int32_t>(character))) {
    case UTF8PROC_CATEGORY_CC:
    case UTF8PROC_CATEGORY_CF:
    case UTF8PROC_CATEGORY_ZL:
    case UTF8PROC_CATEGORY_ZP: return false;
    default: return true;
  }
}

}  // namespace

char32_t take_character(std::string_view& text) {
  utf8proc_int32_t character = 0;
  const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                       static_cast<utf8proc_ssize_t>(text.size()), &character);
  text.remove_prefix(length > 0 ? length : 1);
  return length > 0 ? static_cast<char32_t>(character) : replacement;
}

void append_character(std::string& text, char32_t character) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  const auto length = utf8proc_encode_char(static_cast<utf8proc_int32_t>(character), bytes.data());
  text.append(reinterpret_cast<const char*>(bytes.data()), length);
}

int character_width(char32_t character) {
  return utf8proc_charwidth(static_cast<utf8proc_int32_t>(character));
}

std::string printable(std::string_view text, std::size_t max_characters) {
  std::string safe;
  for (std::size_t count = 0; !text.empty() && count < max_characters; ++count) {
    const char32_t character = take_character(text);
    append_character(safe, is_safe(character) ? character : U' ');
  }
  return safe;
}

std::string printable_lines(std::string_view text, std::size_t max_characters) {
  std::string lines;
  for (std::size_t count = 0; !text.empty() && count < max_characters; ++count) {
    const std::string_view before = text;
    const char32_t character = take_character(text);
    if (character == '\r') continue;
    lines += character == '\n' ? "\n" : printable(before.substr(0, before.size() - text.size()));
  }
  return lines;
}

std::string in_quotes(std::string_view text) {
  constexpr std::size_t most = 40;
  std::string quoted = "'";
  quoted += printable(text, most);
  quoted += count_characters(text) > most ? "...'" : "'";
  return quoted;
}

std::string without_secrets(std::string message) {
  for (const std::string_view start : {"postgresql:", "postgres:", "password="}) {
    const std::size_t at = message.find(start);
    // That one is our own example.
    if (at == message.npos || message.substr(at + start.size()).starts_with("//USER:")) continue;
    message.replace(at + start.size(), message.npos, "...");
  }
  return message;
}

std::size_t count_characters(std::string_view text) {
  std::size_t count = 0;
  for (; !text.empty(); ++count) take_character(text);
  return count;
}

int display_width(std::string_view text) {
  int width = 0;
  while (!text.empty()) width += character_width(take_character(text));
  return width;
}

std::string_view clipped(std::string_view text, int columns) {
  for (std::string_view rest = text; !rest.empty();) {
    const std::size_t length = text.size() - rest.size();
    columns -= character_width(take_character(rest));
    if (columns < 0) return text.substr(0, length);
  }
  return text;
}

std::string padded(std::string_view text, int columns) {
  return std::string(text) + std::string(std::max(0, columns - display_width(text)), ' ');
}

std::vector<std::string> wrapped(std::string_view text, int width) {
  std::vector<std::string> lines;
  while (!text.empty()) {
    // Two columns hold any character, so each line takes at least one.
    std::size_t end = clipped(text, std::max(width, 2)).size();
    if (const auto space = text.rfind(' ', end); end < text.size() && space > 0 && space <= end) {
      end = space;
    }
    lines.emplace_back(text.substr(0, end));
    text.remove_prefix(std::min(text.size(), text.find_first_not_of(' ', end)));
  }
  return lines;
}

}  // namespace inarow
