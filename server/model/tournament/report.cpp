#include "server/model/tournament/report.hpp"

#include <cmath>

#include "server/model/tournament/plan.hpp"

namespace inarow::server {
namespace {

v1::Tally games_in(const Tally& tally) {
  v1::Tally message;
  message.set_wins(tally.wins);
  message.set_draws(tally.draws);
  message.set_losses(tally.losses);
  return message;
}

v1::Tournament::SprtStatus sprt_status(const Sprt& sprt, double llr, const std::string& tested) {
  using Status = v1::Tournament::SprtStatus;
  Status status;
  status.set_name(tested);
  status.set_llr(llr);
  status.set_lower(sprt.lower());
  status.set_upper(sprt.upper());
  status.set_verdict(!sprt.decides(llr) ? Status::VERDICT_UNDECIDED
                     : llr > 0          ? Status::VERDICT_ELO1
                                        : Status::VERDICT_ELO0);
  return status;
}

}  // namespace

v1::TournamentSummary summary_of(const TournamentRow& row, const std::string& organiser,
                                 TournamentProgress progress, std::optional<PlayerId> viewer) {
  v1::TournamentSummary summary;
  summary.set_id(row.id);
  const v1::TournamentSettings& plan = row.plan;
  *summary.mutable_settings() = plan;
  if (plan.format() == v1::FORMAT_SWISS && progress.round > 0) {
    summary.mutable_settings()->set_rounds(rounds_of(plan, progress.entrants));
  }
  summary.set_state(row.state);
  summary.set_organiser(organiser);
  summary.set_entrants(progress.entrants);
  summary.set_round(is_ladder(plan) ? 1 : progress.round);
  summary.set_games_finished(progress.games_finished);
  if (progress.round > 0) {
    summary.set_games_planned(static_cast<std::uint32_t>(games_of(plan, progress.entrants)));
  }
  if (plan.listed() || (viewer && viewer == row.organiser)) summary.set_code(row.code);
  return summary;
}

v1::Tournament report_of(v1::TournamentSummary summary, const Crosstable& table,
                         std::span<const ListedEntrant> entrants) {
  v1::Tournament report;
  *report.mutable_summary() = std::move(summary);
  std::vector<int> place_of(entrants.size());
  for (const Crosstable::Standing& standing : table.standings()) {
    place_of[standing.entrant] = report.standings_size();
    v1::Tournament::Standing& line = *report.add_standings();
    *line.mutable_player() = entrants[standing.entrant].player;
    *line.mutable_tally() = games_in(standing.tally);
    for (const int count : standing.tally.pairs) line.mutable_tally()->add_pairs(count);
    line.set_byes(standing.byes);
    line.set_points(standing.points);
    line.set_tiebreak(standing.tiebreak);
    line.set_removed(entrants[standing.entrant].removed);
  }
  for (const Pairing& pairing : table.pairings) {
    const Tally& tally = table.tallies[report.pairings_size()];
    v1::Tournament::Pairing& line = *report.add_pairings();
    line.set_round(pairing.round);
    line.set_first(place_of[pairing.first]);
    if (pairing.second) line.set_second(place_of[*pairing.second]);
    *line.mutable_tally() = games_in(tally);
  }
  if (const auto sprt = sprt_of(report.summary().settings()); sprt && !entrants.empty()) {
    *report.mutable_sprt() = sprt_status(*sprt, table.llr, entrants.front().player.name());
  }
  return report;
}

v1::Tournament report_of(v1::TournamentSummary summary, const LadderTable& table,
                         std::span<const ListedEntrant> entrants) {
  constexpr std::size_t most_earlier = 20;
  constexpr double deviations_for_95 = 1.96;
  const RatingFit& ratings = table.ratings();
  const double scale = ratings.scale_deviation();
  const auto describe = [&](int number, v1::Tournament::Version& version) {
    version.set_name(table.version(number).name);
    version.set_rating(ratings.rating(number));
    version.set_games(table.tally(number).games());
    if (table.version(number).anchor) return;
    version.set_error(deviations_for_95 * std::hypot(ratings.deviation(number), scale));
  };

  std::vector<v1::Tournament::Standing> lines;
  for (const auto& [id, player, removed] : entrants) {
    const std::span<const int> versions = table.versions_of(id);
    v1::Tournament::Standing& line = lines.emplace_back();
    *line.mutable_player() = player;
    *line.mutable_tally() = games_in(table.tally(versions.back()));
    line.set_points(table.tally(versions.back()).points());
    line.set_removed(removed);
    line.set_anchor(table.version(versions.back()).anchor.has_value());
    describe(versions.back(), *line.mutable_version());
    const std::span<const int> earlier = versions.first(versions.size() - 1);
    for (const int number : earlier.last(std::min(earlier.size(), most_earlier))) {
      describe(number, *line.add_earlier());
    }
  }
  std::ranges::stable_sort(lines, {}, [](const v1::Tournament::Standing& line) {
    return std::tuple(line.removed(), line.version().games() == 0 && !line.anchor(),
                      -line.version().rating());
  });
  v1::Tournament report;
  *report.mutable_summary() = std::move(summary);
  for (auto& line : lines) *report.add_standings() = std::move(line);
  return report;
}

}  // namespace inarow::server
