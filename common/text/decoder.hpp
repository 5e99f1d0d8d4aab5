#pragma once

#include <iosfwd>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace inarow {

/// Turns a user's bytes into UTF-8, piece by piece. They are UTF-16 if they start with its
/// byte-order mark, and else UTF-8. What is invalid becomes U+FFFD. Marks are dropped wherever they
/// stand, since files get joined.
class TextDecoder {
 public:
  /// For text that declares its encoding, by a label that means what it does on the web. Nothing
  /// if the encoding is unknown, or does not include ASCII.
  static std::optional<TextDecoder> of(std::string_view label);

  /// A character that is cut off waits for the next piece, unless this is the `last`.
  std::string decode(std::string_view bytes, bool last = false);

 private:
  std::shared_ptr<void> converter_;
  std::size_t unit_bytes_ = 1;
  std::string waiting_;
};

/// The first word of a stream, such as a token, whatever an editor has put around it.
std::string first_word_of(std::istream& stream);

}  // namespace inarow
