#include "common/report/calendar.hpp"

#include <algorithm>
#include <string_view>
#include <vector>

#include "common/text/unicode.hpp"
#include "common/text/url.hpp"
#include "common/time/timestamp.hpp"

namespace inarow {
namespace {

std::string calendar_text(std::string_view text) {
  std::string escaped;
  for (const char c : printable_lines(text, text.size())) {
    if (c == '\\' || c == ';' || c == ',' || c == '\n') escaped += '\\';
    escaped += c == '\n' ? 'n' : c;
  }
  return escaped;
}

/// `20240229T130509Z`
std::string calendar_time(std::int64_t unix_ms) {
  std::string time = format_timestamp(unix_ms);
  std::erase_if(time, [](char c) { return c == '-' || c == ':'; });
  return time.substr(0, time.find('.')) + 'Z';
}

/// No line may have more than 75 bytes, and no character is split.
std::string folded_line(std::string_view line) {
  std::string text;
  for (std::size_t room = 75; line.size() > room; room = 74) {
    while ((static_cast<unsigned char>(line[room]) & 0xC0U) == 0x80U) --room;
    text.append(line.substr(0, room)).append("\r\n ");
    line.remove_prefix(room);
  }
  return text.append(line).append("\r\n");
}

std::string calendar_event(const v1::TournamentSummary& event, const std::string& page,
                           std::int64_t now_unix_ms) {
  const v1::TournamentSettings& plan = event.settings();
  const bool called_off = event.state() == v1::TOURNAMENT_STATE_STOPPED;
  const int revision = (event.started_unix_ms() != 0 ? 1 : 0) + (called_off ? 1 : 0);
  const std::string id = percent_encoded(event.id());
  std::string about = wire::read(plan.game()).map(&Settings::describe).value_or("");
  if (!plan.description().empty()) about = plan.description() + "\n\n" + about;
  // The UID has no host in it, so it is the same by whichever way the file was fetched.
  std::vector<std::string> lines{
      "BEGIN:VEVENT",
      "UID:" + id + "@inarow",
      "DTSTAMP:" + calendar_time(now_unix_ms),
      "DTSTART:" + calendar_time(start_of(event)),
      "SUMMARY:" + calendar_text(plan.title().empty() ? "Tournament" : plan.title()),
      "DESCRIPTION:" + calendar_text(about),
      called_off ? "STATUS:CANCELLED" : "STATUS:CONFIRMED",
      "SEQUENCE:" + std::to_string(revision)};
  if (plan.duration_ms() >= 1000)
    lines.push_back("DTEND:" + calendar_time(start_of(event) + plan.duration_ms()));
  if (!page.empty()) lines.push_back("URL:" + printable(page) + "tournaments/" + id);
  std::string text;
  for (const std::string& line : lines) text += folded_line(line);
  return text + "END:VEVENT\r\n";
}

Refusable<std::string> whole_calendar(const std::string& headers, const std::string& events) {
  if (events.empty())
    return refuse(v1::ERROR_CODE_BAD_REQUEST, "there is no start time to put in a calendar");
  return "BEGIN:VCALENDAR\r\nVERSION:2.0\r\nPRODID:-//inarow//Tournaments//EN\r\n" + headers +
         events + "END:VCALENDAR\r\n";
}

}  // namespace

std::int64_t start_of(const v1::TournamentSummary& event) {
  constexpr std::int64_t year_9000 = 221'845'392'000'000;
  const std::int64_t started = event.started_unix_ms();
  return std::clamp<std::int64_t>(started != 0 ? started : event.settings().start_unix_ms(), 0,
                                  year_9000);
}

// It has no name, or a program would make a whole new calendar for the one event.
Refusable<std::string> calendar_of(const v1::Tournament& tournament, const std::string& page,
                                   std::int64_t now_unix_ms) {
  const v1::TournamentSummary& event = tournament.summary();
  return whole_calendar("", start_of(event) == 0 ? "" : calendar_event(event, page, now_unix_ms));
}

Refusable<std::string> calendar_of(const v1::Season& season, const std::string& page,
                                   std::int64_t now_unix_ms) {
  std::string events;
  for (const v1::TournamentSummary& event : season.events()) {
    if (start_of(event) != 0) events += calendar_event(event, page, now_unix_ms);
  }
  return whole_calendar(folded_line("X-WR-CALNAME:" + calendar_text(season.name())), events);
}

}  // namespace inarow
