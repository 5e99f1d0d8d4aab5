#include "server/model/tournament/season.hpp"

#include <algorithm>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "server/model/tournament/ranks.hpp"

namespace inarow::server {
namespace {

std::int64_t start_of_event(const v1::Tournament* event) {
  const v1::TournamentSummary& summary = event->summary();
  if (summary.started_unix_ms() != 0) return summary.started_unix_ms();
  return summary.settings().start_unix_ms() != 0 ? summary.settings().start_unix_ms() : INT64_MAX;
}

void add_event(v1::Season::Standing& sum, const v1::Tournament::Standing& line, int event) {
  *sum.mutable_player() = line.player();
  sum.set_points(sum.points() + line.points());
  sum.set_events(sum.events() + 1);
  (*sum.mutable_by_event())[event] = line.points();
  v1::Tally& tally = *sum.mutable_tally();
  tally.set_wins(tally.wins() + line.tally().wins());
  tally.set_draws(tally.draws() + line.tally().draws());
  tally.set_losses(tally.losses() + line.tally().losses());
}

}  // namespace

v1::Season season_of(std::span<const v1::Tournament> events) {
  v1::Season season;
  season.set_name(events.front().summary().settings().season());
  std::vector<const v1::Tournament*> calendar;
  for (const v1::Tournament& event : events) calendar.push_back(&event);
  std::ranges::stable_sort(calendar, {}, start_of_event);

  std::vector<v1::Season::Standing> sums;
  std::map<std::string, std::size_t> by_name;
  for (const v1::Tournament* event : calendar) {
    for (const v1::Tournament::Standing& line : event->standings()) {
      if (line.removed() || event->summary().started_unix_ms() == 0) continue;
      const auto [found, is_new] = by_name.try_emplace(line.player().name(), sums.size());
      add_event(is_new ? sums.emplace_back() : sums[found->second], line, season.events_size());
    }
    *season.add_events() = event->summary();
    season.mutable_events()->rbegin()->mutable_settings()->clear_description();
  }
  const auto merit = [](const v1::Season::Standing& sum) {
    return std::pair(-sum.points(), -std::int64_t{sum.tally().wins()});
  };
  for (const auto [index, rank] : ranked(sums, merit, &v1::Season::Standing::events)) {
    (*season.add_standings() = std::move(sums[index])).set_rank(rank);
  }
  return season;
}

}  // namespace inarow::server
