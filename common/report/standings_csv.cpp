#include "common/report/standings_csv.hpp"

#include <fmt/format.h>

#include <cstdint>

#include "common/text/csv.hpp"

namespace inarow {
namespace {

std::string first_headings() {
  return std::string(csv_start) + "rank,name,points,wins,draws,losses";
}

template <class Standing>
std::string first_fields(const std::string& rank, const Standing& standing) {
  const v1::Tally& tally = standing.tally();
  return fmt::format("\r\n{},{},{},{},{},{}", rank, csv_text(standing.player().name()),
                     standing.points(), tally.wins(), tally.draws(), tally.losses());
}

}  // namespace

std::string rank_field(const v1::Tournament::Standing& standing) {
  return standing.has_rank() ? std::to_string(standing.rank()) : "";
}

std::string standings_csv(const v1::Tournament& tournament) {
  const bool ladder = is_ladder(tournament.summary().settings());
  std::string text = first_headings() + ",byes,tiebreak,status" + (ladder ? ",rating" : "");
  for (const auto& standing : tournament.standings()) {
    const bool withdrawn = standing.attendance() == v1::ATTENDANCE_WITHDRAWN;
    text += first_fields(rank_field(standing), standing);
    text += fmt::format(",{},{},{}", standing.byes(), standing.tiebreak(),
                        standing.removed() ? "removed" : (withdrawn ? "withdrawn" : ""));
    if (ladder) text += fmt::format(",{:.0f}", standing.version().rating());
  }
  return text + "\r\n";
}

std::string standings_csv(const v1::Season& season) {
  std::string text = first_headings() + ",events";
  for (const v1::TournamentSummary& event : season.events())
    text +=
        ',' + csv_text(event.settings().title().empty() ? event.id() : event.settings().title());
  for (const auto& standing : season.standings()) {
    text += first_fields(std::to_string(standing.rank()), standing);
    text += fmt::format(",{}", standing.events());
    for (int event = 0; event < season.events_size(); ++event) {
      const auto points = standing.by_event().find(static_cast<std::uint32_t>(event));
      text += points == standing.by_event().end() ? "," : fmt::format(",{}", points->second);
    }
  }
  return text + "\r\n";
}

}  // namespace inarow
