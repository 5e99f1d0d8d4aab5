#include "common/time/timestamp.hpp"

#include <fmt/format.h>

#include <chrono>

#include "common/text/parse.hpp"

namespace inarow {

namespace chrono = std::chrono;

std::string format_timestamp(std::int64_t unix_ms) {
  const chrono::sys_time<Millis> instant{Millis{unix_ms}};
  const auto midnight = chrono::floor<chrono::days>(instant);
  const chrono::year_month_day date{midnight};
  const chrono::hh_mm_ss time{instant - midnight};
  return fmt::format("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}.{:03}Z", static_cast<int>(date.year()),
                     static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()),
                     time.hours().count(), time.minutes().count(), time.seconds().count(),
                     time.subseconds().count());
}

}  // namespace inarow
