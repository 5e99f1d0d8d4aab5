#include "client/match/start_time.hpp"

#include <algorithm>
#include <ctime>
#include <regex>
#include <string>
#include <tuple>

#include "common/text/unicode.hpp"

namespace inarow::client {

Parsed<std::int64_t> parse_start_time(std::string_view text, std::int64_t now_unix_ms) {
  // The groups are the year to the second, its fraction, and the zone with its sign and numbers.
  const std::regex form(
      R"((\d{4})-?(\d\d)-?(\d\d)(?:[t ](\d\d)(?::?(\d\d)(?::?(\d\d)(?:[.,](\d+))?)?)?)"
      R"( ?(z|([+-])([01]\d|2[0-3])(?::?([0-5]\d))?)?)?)");
  const std::string lower = ascii_lower(trimmed(printable(text, 64)));
  std::smatch parts;
  // The date comes first, since 20270205 could also be a number of seconds.
  if (!std::regex_match(lower, parts, form)) {
    // The server refuses a time that has passed while the request was on its way.
    if (const auto wait = parse_duration(text))
      return now_unix_ms + std::max(*wait, Millis{1000}).count();
    return failure(
        in_quotes(text) +
        " is neither a date and time such as 2027-02-05T19:00, nor a time from now such as 2h");
  }
  const auto number = [&parts](std::size_t group) { return to_int(parts.str(group)).value_or(0); };
  const std::tm given{.tm_sec = number(6),
                      .tm_min = number(5),
                      .tm_hour = number(4),
                      .tm_mday = number(3),
                      .tm_mon = number(2) - 1,
                      .tm_year = number(1) - 1900,
                      .tm_isdst = -1};
  std::tm found = given;
  const std::time_t seconds = parts[8].matched ? timegm(&found) : std::mktime(&found);
  // Those functions move 30 February, or an hour that summer time skips, to another.
  const auto fields = [](const std::tm& time) {
    return std::tuple(time.tm_mon, time.tm_mday, time.tm_hour, time.tm_min);
  };
  if (fields(found) != fields(given)) return failure("there is no such time as " + in_quotes(text));
  const int offset = (parts.str(9) == "-" ? -60 : 60) * (number(10) * 60 + number(11));
  const int fraction_ms = to_int((parts.str(7) + "000").substr(0, 3)).value_or(0);
  return std::max<std::int64_t>(1, std::int64_t{seconds - offset} * 1000 + fraction_ms);
}

}  // namespace inarow::client
