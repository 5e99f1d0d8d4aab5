#include "server/model/tournament/report.hpp"

#include <cmath>
#include <tuple>

#include "server/model/tournament/knockout.hpp"
#include "server/model/tournament/plan.hpp"
#include "server/model/tournament/ranks.hpp"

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

using Line = v1::Tournament::Standing;

Line line_for(const ListedEntrant& entrant, const Tally& tally, double points, double tiebreak) {
  Line line;
  *line.mutable_player() = entrant.player;
  *line.mutable_tally() = games_in(tally);
  line.set_points(points);
  line.set_tiebreak(tiebreak);
  line.set_removed(entrant.removed);
  line.set_attendance(entrant.attendance);
  return line;
}

/// What ranks a line. The less, the better.
std::tuple<bool, double, double> merit_of(const Line& line, v1::Tournament::Ranking ranking) {
  if (ranking == v1::Tournament::RANKING_ROUND_REACHED)
    return {line.removed(), -line.tiebreak(), 0};
  if (ranking != v1::Tournament::RANKING_RATING)
    return {line.removed(), -line.points(), -line.tiebreak()};
  return {line.removed(), line.version().games() == 0 && !line.anchor() ? 1 : 0,
          -line.version().rating()};
}

/// `lines` are by entrant. Returns each one's place in the standings.
std::vector<int> add_standings(v1::Tournament& report, v1::Tournament::Ranking ranking,
                               std::vector<Line> lines) {
  report.set_ranking(ranking);
  std::vector<int> place_of(lines.size());
  const auto merit = [ranking](const Line& line) { return merit_of(line, ranking); };
  for (const auto [entrant, rank] : ranked(lines, merit, &Line::seed)) {
    place_of[entrant] = report.standings_size();
    Line& line = *report.add_standings() = std::move(lines[entrant]);
    if (!line.removed()) line.set_rank(rank);
  }
  return place_of;
}

v1::Tournament::Pairing& add_pairing(v1::Tournament& report, const Pairing& pairing,
                                     const Tally& tally, std::span<const int> place_of) {
  v1::Tournament::Pairing& line = *report.add_pairings();
  line.set_round(pairing.round);
  line.set_first(place_of[pairing.first]);
  if (pairing.second) line.set_second(place_of[*pairing.second]);
  *line.mutable_tally() = games_in(tally);
  return line;
}

void add_knockout(v1::Tournament& report, const Crosstable& table, std::vector<Line> lines) {
  const Knockout knockout(table, playoffs_of(report.summary().settings()),
                          report.summary().state());
  for (int entrant = 0; entrant < table.entrants; ++entrant) {
    lines[entrant].set_seed(knockout.seed(entrant));
    lines[entrant].set_tiebreak(knockout.round_reached(entrant));
  }
  const auto place_of =
      add_standings(report, v1::Tournament::RANKING_ROUND_REACHED, std::move(lines));
  for (const Knockout::Tie& tie : knockout.ties()) {
    v1::Tournament::Pairing& line = add_pairing(report, tie.pairing, tie.tally, place_of);
    if (tie.winner) line.set_winner(place_of[*tie.winner]);
    line.set_playoffs(tie.playoffs);
  }
}

}  // namespace

v1::TournamentSummary summary_of(const TournamentRow& row, const std::string& organiser,
                                 TournamentProgress progress, bool for_arbiter) {
  v1::TournamentSummary summary;
  summary.set_id(row.id);
  const v1::TournamentSettings& plan = row.plan;
  *summary.mutable_settings() = plan;
  summary.mutable_settings()->clear_description();
  if ((plan.format() == v1::FORMAT_SWISS || plan.format() == v1::FORMAT_KNOCKOUT) &&
      progress.round > 0) {
    summary.mutable_settings()->set_rounds(rounds_of(plan, progress.entrants));
  }
  summary.set_state(row.state);
  summary.set_organiser(organiser);
  summary.set_entrants(progress.entrants);
  summary.set_round(
      is_ladder(plan) || (is_arena(plan) && row.started_unix_ms != 0) ? 1 : progress.round);
  summary.set_games_finished(progress.games_finished);
  if (const auto planned = games_of(plan, progress.entrants); planned > 0 && progress.round > 0) {
    summary.set_games_planned(
        std::max(static_cast<int>(planned) + progress.extra_games, progress.games_finished));
  }
  if (plan.listed() || for_arbiter) summary.set_code(row.code);
  summary.set_paused(row.paused);
  summary.set_started_unix_ms(row.started_unix_ms);
  summary.set_next_round_unix_ms(row.next_round_unix_ms);
  return summary;
}

v1::Tournament report_of(v1::TournamentSummary summary, const Crosstable& table,
                         std::span<const ListedEntrant> entrants) {
  v1::Tournament report;
  *report.mutable_summary() = std::move(summary);
  std::vector<Line> lines(entrants.size());
  for (const Crosstable::Standing& standing : table.standings()) {
    Line& line = lines[standing.entrant] =
        line_for(entrants[standing.entrant], standing.tally, standing.points, standing.tiebreak);
    for (const int count : standing.tally.pairs) line.mutable_tally()->add_pairs(count);
    for (const int round : standing.half_byes) line.add_half_byes(round);
    line.set_byes(standing.byes);
  }
  if (report.summary().settings().format() == v1::FORMAT_KNOCKOUT) {
    add_knockout(report, table, std::move(lines));
    return report;
  }
  const auto place_of =
      add_standings(report, v1::Tournament::RANKING_SONNEBORN_BERGER, std::move(lines));
  for (const Pairing& pairing : table.pairings) {
    add_pairing(report, pairing, table.tallies[report.pairings_size()], place_of);
  }
  if (const auto sprt = sprt_of(report.summary().settings()); sprt && !entrants.empty()) {
    *report.mutable_sprt() = sprt_status(*sprt, table.llr, entrants.front().player.name());
  }
  return report;
}

v1::Tournament report_of(v1::TournamentSummary summary, std::span<const Sheet> sheets,
                         std::span<const ListedEntrant> entrants) {
  std::vector<Line> lines;
  for (const auto& [tally, points, streak] : sheets) {
    lines.push_back(line_for(entrants[lines.size()], tally, points, tally.wins));
    lines.back().set_streak(streak);
  }
  v1::Tournament report;
  *report.mutable_summary() = std::move(summary);
  add_standings(report, v1::Tournament::RANKING_WINS, std::move(lines));
  return report;
}

v1::Tournament report_of(v1::TournamentSummary summary, const LadderTable& table,
                         std::span<const ListedEntrant> entrants) {
  constexpr std::size_t most_listed = 21;
  constexpr double deviations_for_95 = 1.96;
  const RatingFit& ratings = table.ratings();
  const double scale = ratings.scale_deviation();
  const auto describe = [&](int number, v1::Tournament::Version& version) {
    version.set_name(table.version(number).name);
    version.set_since_unix_ms(table.version(number).since_unix_ms);
    version.set_rating(ratings.rating(number));
    version.set_games(table.tally(number).games());
    if (table.version(number).anchor) return;
    version.set_error(deviations_for_95 * std::hypot(ratings.deviation(number), scale));
  };

  std::vector<Line> lines;
  for (const ListedEntrant& entrant : entrants) {
    const std::span<const int> versions = table.versions_of(entrant.id);
    const VersionRow& last = table.version(versions.back());
    const bool is_unable = last.unable_unix_ms != 0;
    // An upload that could not start is listed as the version that it would have been.
    const bool has_one_more = is_unable && last.unable_name != last.name;
    const std::size_t count = versions.size() + (has_one_more ? 1 : 0);
    const Tally tally = has_one_more ? Tally() : table.tally(versions.back());
    Line& line = lines.emplace_back(line_for(entrant, tally, tally.points(), 0));
    line.set_anchor(last.anchor.has_value());
    for (std::size_t index = count - std::min(count, most_listed); index < count; ++index) {
      auto& version = index + 1 < count ? *line.add_earlier() : *line.mutable_version();
      version.set_number(static_cast<std::uint32_t>(index + 1));
      if (index < versions.size()) describe(versions[index], version);
    }
    line.mutable_version()->set_unable(is_unable);
    if (!has_one_more) continue;
    line.mutable_version()->set_name(last.unable_name);
    line.mutable_version()->set_since_unix_ms(last.unable_unix_ms);
  }
  v1::Tournament report;
  *report.mutable_summary() = std::move(summary);
  add_standings(report, v1::Tournament::RANKING_RATING, std::move(lines));
  return report;
}

}  // namespace inarow::server
