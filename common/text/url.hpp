#pragma once

#include <string>
#include <string_view>

namespace inarow {

/// With `%XX` for each byte but a letter, a digit, `-` and `_`.
std::string percent_encoded(std::string_view text);

/// With each `%XX` decoded, and `plus` for each `+`.
std::string percent_decoded(std::string_view text, char plus = '+');

}  // namespace inarow
