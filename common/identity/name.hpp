#pragma once

#include <string>
#include <string_view>

#include "common/text/parse.hpp"

namespace inarow {

/// A player's name: 1-24 letters of any script, digits, `_` or `-`.
struct Name {
  static constexpr std::size_t max_characters = 24;

  /// As it is shown, in NFC.
  std::string text;
  /// Equal for names that differ only in case or in Unicode normalisation.
  std::string key;

  bool operator==(const Name&) const = default;

  static Parsed<Name> parse(std::string_view text);
};

/// The same for texts that differ only in case or in Unicode normalisation.
std::string folded(std::string_view text);

/// The first `most` characters of any text as a name, with one `-` for each run of what a name
/// cannot have. Empty if nothing is left.
std::string mended_name(std::string_view text, std::size_t most);

/// The user's login name, mended to be a valid name with room for a number after it.
std::string login_name();

}  // namespace inarow
