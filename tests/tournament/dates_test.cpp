#include <gmock/gmock.h>

#include <cstdint>
#include <cstdlib>
#include <ctime>
#include <sstream>
#include <string>

#include "client/match/start_time.hpp"
#include "common/report/calendar.hpp"

namespace inarow::test {
namespace {

/// 2027-02-05 18:00 UTC, by `date -d`.
constexpr std::int64_t club_night = 1'801'850'400'000;

TEST(StartTime, IsLocalWithoutAZoneAndMustExist) {
  setenv("TZ", "CET-1CEST,M3.5.0,M10.5.0/3", 1);
  tzset();
  for (const char* text :
       {"2027-02-05T19:00", "2027-02-05 19:00:00", "2027-02-05T18:00Z", "20270205T180000Z",
        "2027-02-05T23:30+05:30", "2027-02-05T13:00:00.000-0500", "2027-02-05T20+02", "1h"}) {
    EXPECT_EQ(client::parse_start_time(text, club_night - 3'600'000).value_or(0), club_night)
        << text;
  }
  EXPECT_EQ(client::parse_start_time("20270205", 0).value_or(0), club_night - 19 * 3'600'000LL);
  EXPECT_EQ(client::parse_start_time("0s", club_night).value_or(0), club_night + 1000);
  for (const char* text :
       {"", "tomorrow", "2027-02-29T19:00", "2027-13-01T19:00", "2027-03-28T02:30",
        "2027-02-05T19:60", "2027-02-05T19:00+25:00", "-5m"}) {
    EXPECT_FALSE(client::parse_start_time(text, club_night)) << text;
  }
  unsetenv("TZ");
  tzset();
}

TEST(Calendar, FoldsBetweenCharactersAndKeepsTextInItsField) {
  v1::Tournament tournament;
  EXPECT_FALSE(calendar_of(tournament, "", 0));
  v1::TournamentSettings& plan = *tournament.mutable_summary()->mutable_settings();
  std::string stones;
  for (int i = 0; i < 90; ++i) stones += "連";
  plan.set_description(stones + "\nEND:VEVENT\n\\");
  plan.set_start_unix_ms(club_night);
  std::istringstream file(calendar_of(tournament, "", 0).value());
  std::string unfolded;
  for (std::string line; std::getline(file, line);) {
    ASSERT_TRUE(line.ends_with('\r'));
    line.pop_back();
    EXPECT_LE(line.size(), 75U);
    EXPECT_NE(static_cast<unsigned char>(line.at(1)) & 0xC0U, 0x80U) << line;
    unfolded += line.starts_with(' ') ? line.substr(1) : "\n" + line;
  }
  EXPECT_THAT(unfolded, testing::HasSubstr("\nDTSTART:20270205T180000Z\n"));
  EXPECT_THAT(unfolded, testing::HasSubstr("\nDESCRIPTION:" + stones + R"(\nEND:VEVENT\n\\\n)"));
}

}  // namespace
}  // namespace inarow::test
