#pragma once

#include <string>
#include <string_view>

namespace inarow {

/// What a CSV file starts with, so that Excel reads it as UTF-8.
inline constexpr std::string_view csv_start = "\xEF\xBB\xBF";

/// Somebody's text as a field of a CSV file. It gets an apostrophe in front if a spreadsheet might
/// take it for a formula, a number, a date or a truth value.
std::string csv_text(std::string_view text);

}  // namespace inarow
