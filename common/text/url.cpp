#include "common/text/url.hpp"

#include <fmt/format.h>

#include <charconv>

#include "common/text/parse.hpp"

namespace inarow {

std::string percent_encoded(std::string_view text) {
  std::string encoded;
  for (const char c : text) {
    const bool plain = is_letter(c) || is_digit(c) || c == '-' || c == '_';
    encoded += plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return encoded;
}

std::string percent_decoded(std::string_view text, char plus) {
  std::string plain;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char* const digits = text.data() + i + 1;
    unsigned char byte = text[i] == '+' ? plus : text[i];
    unsigned char escaped = 0;
    if (byte == '%' && i + 2 < text.size() &&
        std::from_chars(digits, digits + 2, escaped, 16).ptr == digits + 2) {
      byte = escaped;
      i += 2;
    }
    plain += static_cast<char>(byte);
  }
  return plain;
}

}  // namespace inarow
