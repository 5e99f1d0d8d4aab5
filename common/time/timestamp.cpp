#include "common/time/timestamp.hpp"

#include <fmt/chrono.h>

namespace inarow {

std::string format_timestamp(std::int64_t unix_ms) {
  const std::chrono::milliseconds time{unix_ms};
  const auto seconds = std::chrono::floor<std::chrono::seconds>(time);
  return fmt::format("{:%FT%T}.{:03}Z", fmt::gmtime(seconds.count()), (time - seconds).count());
}

std::string format_minute(std::int64_t unix_ms) {
  const std::string full = format_timestamp(unix_ms);
  const std::size_t time = full.find('T');
  return full.substr(0, time) + ' ' + full.substr(time + 1, 5) + " UTC";
}

}  // namespace inarow
