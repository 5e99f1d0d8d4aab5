#include "common/text/csv.hpp"

#include <algorithm>
#include <array>

#include "common/text/parse.hpp"
#include "common/text/unicode.hpp"

namespace inarow {
namespace {

bool would_stay_text(std::string_view text) {
  constexpr std::array<std::string_view, 12> months{
      "january", "february", "march",     "april",   "may",      "june",
      "july",    "august",   "september", "october", "november", "december"};
  if (text.empty() || static_cast<unsigned char>(text.front()) >= 0x80) return true;
  const std::string lower = ascii_lower(text);
  const std::string word(lower.begin(), std::ranges::find_if_not(lower, is_letter));
  const bool is_date =
      word.size() >= 3 && std::ranges::any_of(lower, is_digit) &&
      std::ranges::any_of(months, [&](auto month) { return month.starts_with(word); });
  return !word.empty() && !is_date && lower != "true" && lower != "false";
}

}  // namespace

std::string csv_text(std::string_view text) {
  const std::string plain = printable(text);
  std::string field = would_stay_text(plain) ? "\"" : "\"'";
  for (const char c : plain) field.append(c == '"' ? 2 : 1, c);
  return field + '"';
}

}  // namespace inarow
