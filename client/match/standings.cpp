#include "client/match/standings.hpp"

#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "client/match/arguments.hpp"
#include "client/model/listings.hpp"
#include "client/model/tournament_words.hpp"
#include "client/model/words.hpp"
#include "common/rating/elo.hpp"
#include "common/report/calendar.hpp"
#include "common/text/json.hpp"
#include "common/text/table.hpp"
#include "common/time/timestamp.hpp"

namespace inarow::client {
namespace {

using Json = nlohmann::ordered_json;
using SprtStatus = v1::Tournament::SprtStatus;

/// A server could claim any number, and sums of them must not overflow.
int bounded(std::uint32_t count) { return static_cast<int>(std::min(count, 100'000'000U)); }

std::string state_name(v1::TournamentState state) {
  switch (state) {
    case v1::TOURNAMENT_STATE_OPEN: return "open";
    case v1::TOURNAMENT_STATE_RUNNING: return "running";
    case v1::TOURNAMENT_STATE_FINISHED: return "finished";
    case v1::TOURNAMENT_STATE_STOPPED: return "stopped";
    default: return "unknown";
  }
}

/// Few or lopsided results leave the interval open at one end, or at both.
std::string elo_text(const std::optional<EloEstimate>& estimate) {
  if (!estimate) return "unknown";
  const auto signed_text = [](double elo) { return fmt::format("{:+}", std::lround(elo)); };
  const std::string elo = signed_text(estimate->elo);
  if (const auto error = estimate->error()) return fmt::format("{} +/- {:.0f}", elo, *error);
  if (estimate->low) return elo + ", at least " + signed_text(*estimate->low);
  return elo + (estimate->high ? ", at most " + signed_text(*estimate->high) : ", too few games");
}

std::string superiority_text(const std::optional<EloEstimate>& estimate) {
  return estimate ? fmt::format("{:.1f}%", 100 * estimate->superiority) : "-";
}

Grid standings_grid(const v1::Tournament& tournament, const Originals& originals) {
  Grid grid{{"Name", ">Points", ">Won", ">Drawn", ">Lost", ">Elo (95%)", ">LOS"}};
  grid.when_empty = "Nobody has entered.";
  if (!originals.empty()) grid.headings.emplace_back("Entry");
  for (const auto& standing : tournament.standings()) {
    const Tally tally = tally_of(standing.tally());
    const auto estimate = estimate_elo(tally);
    grid.rows.push_back(
        ranked_row(standing, {fmt::format("{:.1f}", standing.points()), std::to_string(tally.wins),
                              std::to_string(tally.draws), std::to_string(tally.losses),
                              elo_text(estimate), superiority_text(estimate)}));
    if (originals.empty()) continue;
    const auto original = originals.find(standing.player().name());
    grid.rows.back().cells.push_back(original == originals.end() ? "" : original->second);
  }
  return grid;
}

/// A column for each opponent; in a Swiss, for each round. There the opponents may go `by_name`.
Grid crosstable_grid(const v1::Tournament& tournament, bool by_name) {
  const bool swiss = tournament.summary().settings().format() == v1::FORMAT_SWISS;
  const auto entrants = static_cast<std::uint32_t>(tournament.standings_size());
  const std::uint32_t columns = std::min(swiss ? tournament.summary().round() : entrants, 1024U);
  Grid grid{{"Name"}};
  for (std::uint32_t column = 1; column <= columns; ++column) {
    grid.headings.push_back(fmt::format(">{}{}", swiss ? "Round " : "v ", column));
  }
  for (const auto& standing : tournament.standings()) {
    Grid::Row& row =
        grid.rows.emplace_back(ranked_row(standing, std::vector<std::string>(columns, ".")));
    // Elsewhere the cells refer to the rows by number, which equals cannot share.
    if (!swiss || !by_name) row.rank.reset();
    for (const std::uint32_t round : standing.half_byes()) {
      if (round >= 1 && round <= columns) row.cells[round] = "half bye";
    }
  }
  const auto put = [&](std::uint32_t row, std::uint32_t column, const std::string& text) {
    if (row < entrants && column >= 1 && column <= columns) grid.rows[row].cells[column] = text;
  };
  for (const auto& pairing : tournament.pairings()) {
    if (!pairing.has_second()) {
      put(pairing.first(), pairing.round(), "bye");
      continue;
    }
    const auto put_view = [&](std::uint32_t own, std::uint32_t opponent, const Tally& tally) {
      const std::string score = fmt::format("{}/{}", tally.points(), tally.games());
      const std::string who = by_name && opponent < entrants ? grid.rows[opponent].player
                                                             : std::to_string(opponent + 1);
      if (!swiss) return put(own, opponent + 1, score);
      put(own, pairing.round(), fmt::format("{}v {}", tally.games() > 0 ? score + " " : "", who));
    };
    put_view(pairing.first(), pairing.second(), tally_of(pairing.tally()));
    put_view(pairing.second(), pairing.first(), tally_of(pairing.tally()).reversed());
  }
  return grid;
}

/// A knock-out's meetings, round by round. Two neighbours' winners meet next.
std::vector<std::string> bracket_lines(const v1::Tournament& tournament) {
  const auto name_at = [&tournament](std::uint32_t place, bool with_seed) -> std::string {
    if (std::cmp_greater_equal(place, tournament.standings_size())) return "?";
    const auto& standing = tournament.standings(static_cast<int>(place));
    return standing.player().name() + (with_seed ? fmt::format(" ({})", standing.seed()) : "");
  };
  std::vector<std::vector<std::string>> rows{
      {"Round", "Name (seed)", "Score", "Name (seed)", "Winner"}};
  for (const auto& pairing : tournament.pairings()) {
    const Tally tally = tally_of(pairing.tally());
    const bool is_final = pairing.round() == tournament.summary().settings().rounds();
    rows.push_back(
        {is_final ? "Final" : std::to_string(pairing.round()), name_at(pairing.first(), true),
         pairing.has_second() ? fmt::format("{}-{}", tally.points(), tally.reversed().points())
                              : "bye",
         pairing.has_second() ? name_at(pairing.second(), true) : "",
         pairing.has_winner() ? name_at(pairing.winner(), false) : ""});
    if (!pairing.has_winner() || !pairing.has_second()) continue;
    if (tally.wins == tally.losses) {
      rows.back().back() += ", on a tie";
    } else if (pairing.playoffs() > 0) {
      rows.back().back() += ", after a playoff";
    }
  }
  return in_columns(std::move(rows));
}

std::string verdict_text(const v1::Tournament& tournament) {
  const v1::Sprt& sprt = tournament.summary().settings().sprt();
  const SprtStatus& status = tournament.sprt();
  if (status.verdict() == SprtStatus::VERDICT_UNDECIDED) return "undecided";
  const bool higher = status.verdict() == SprtStatus::VERDICT_ELO1;
  return fmt::format("H{} accepted: the lead of {} is nearer {} than {}", higher ? 1 : 0,
                     status.name(), higher ? sprt.elo1() : sprt.elo0(),
                     higher ? sprt.elo0() : sprt.elo1());
}

Json rounded(std::optional<double> number, double unit = 100) {
  // Adding 0 turns a negative zero into a plain one.
  return number ? Json(std::round(*number * unit) / unit + 0.0) : Json();
}

template <class Standing>
Json standing_event(const Standing& standing) {
  const Tally tally = tally_of(standing.tally());
  const auto estimate = estimate_elo(tally);
  return {{"event", "standing"},
          {"name", standing.player().name()},
          {"rank", standing.rank() > 0 ? Json(standing.rank()) : Json()},
          {"wins", tally.wins},
          {"draws", tally.draws},
          {"losses", tally.losses},
          {"points", standing.points()},
          {"elo", estimate ? rounded(estimate->elo) : Json()},
          {"elo_error", estimate ? rounded(estimate->error()) : Json()},
          {"los", estimate ? rounded(estimate->superiority, 1e4) : Json()}};
}

void add_rating(const v1::Tournament::Standing& standing, Json& event) {
  const v1::Tournament::Version& version = standing.version();
  event["rating"] = rounded(version.rating());
  event["rating_error"] =
      version.games() > 0 || standing.anchor() ? rounded(version.error()) : Json();
  event["version"] = version.name();
  event["version_number"] = version.number();
  event["version_since_unix_ms"] =
      version.since_unix_ms() != 0 ? Json(version.since_unix_ms()) : Json();
  event["unable"] = version.unable();
  event["anchor"] = standing.anchor();
}

}  // namespace

Tally tally_of(const v1::Tally& message) {
  Tally tally{bounded(message.wins()), bounded(message.draws()), bounded(message.losses())};
  for (int i = 0; i < std::min(message.pairs_size(), 5); ++i) {
    tally.pairs[i] = bounded(message.pairs(i));
  }
  return tally;
}

std::string summary_text(const v1::TournamentSummary& summary) {
  const v1::TournamentSettings& plan = summary.settings();
  std::string text = fmt::format("{}{}{}, {}; {}", plan.title(), plan.title().empty() ? "" : ": ",
                                 format_name(plan.format()), settings_text(plan.game()),
                                 state_name(summary.state()));
  if (plan.has_part())
    text += fmt::format(", part {} of {}", plan.part().number(), plan.part().count());
  if (summary.paused() && !is_over(summary)) text += ", paused";
  if (is_ladder(plan) || (plan.format() == v1::FORMAT_ARENA && summary.round() > 0)) {
    return text +
           fmt::format(", {} entered, {} games", summary.entrants(), summary.games_finished());
  }
  if (summary.round() == 0) return text + fmt::format(", {} entered", summary.entrants());
  if (const std::string round = round_text(summary); !round.empty()) text += ", " + round;
  if (plan.format() == v1::FORMAT_KNOCKOUT)
    return text + fmt::format(", {} games", summary.games_finished());
  return text + fmt::format(", {} of {} games", summary.games_finished(), summary.games_planned());
}

std::vector<std::string> report_lines(const v1::Tournament& tournament,
                                      const Originals& originals) {
  std::vector<std::string> lines{summary_text(tournament.summary())};
  const auto add = [&lines](const std::vector<std::string>& paragraph) {
    lines.emplace_back();
    lines.insert(lines.end(), paragraph.begin(), paragraph.end());
  };
  if (is_ladder(tournament.summary().settings())) {
    add(lay_out(points_grid(tournament)));
    return lines;
  }
  // Among people an error on the Elo of a few games says nothing that anybody wants to know.
  const bool among_people = !tournament.summary().organiser().empty() && !tournament.has_sprt() &&
                            std::ranges::any_of(tournament.standings(), [](const auto& each) {
                              return !each.player().bot();
                            });
  add(lay_out(among_people ? points_grid(tournament) : standings_grid(tournament, originals)));
  if (const std::string ranking = ranking_text(tournament);
      among_people && !ranking.empty() && tournament.summary().round() > 0)
    add({ranking});
  if (tournament.pairings().empty()) return lines;
  // Beyond this, no screen is wide enough.
  constexpr int most_columns = 32;
  if (tournament.summary().settings().format() == v1::FORMAT_KNOCKOUT) {
    add(bracket_lines(tournament));
  } else if (const Grid grid = crosstable_grid(tournament, among_people);
             grid.headings.size() <= most_columns + 1) {
    add(lay_out(grid));
  }
  if (among_people) return lines;

  const bool paired = std::ranges::all_of(tournament.standings(), [](const auto& standing) {
    return is_paired(tally_of(standing.tally()));
  });
  add({fmt::format("Elo is against the opponents met, with its error over {}.",
                   paired ? "pairs of games" : "single games where some are unpaired"),
       "LOS is the likelihood of being the stronger."});
  if (tournament.has_sprt()) {
    const SprtStatus& status = tournament.sprt();
    add({"SPRT over pairs of games: " + sprt_text(tournament.summary().settings().sprt()),
         fmt::format("LLR {:.2f}, bounds {:.2f} and {:.2f}; {}", status.llr(), status.lower(),
                     status.upper(), verdict_text(tournament))});
  }
  return lines;
}

std::vector<std::string> report_events(const v1::Tournament& tournament,
                                       const Originals& originals) {
  std::vector<std::string> lines;
  if (tournament.has_sprt()) {
    const v1::Sprt& sprt = tournament.summary().settings().sprt();
    const SprtStatus& status = tournament.sprt();
    const auto verdict = status.verdict();
    lines.push_back(json_line(
        Json{{"event", "sprt"},
             {"name", status.name()},
             {"model", sprt.model() == v1::Sprt::MODEL_LOGISTIC ? "logistic" : "normalized"},
             {"elo0", sprt.elo0()},
             {"elo1", sprt.elo1()},
             {"llr", rounded(status.llr())},
             {"lower", rounded(status.lower())},
             {"upper", rounded(status.upper())},
             {"verdict", verdict == SprtStatus::VERDICT_ELO1   ? "H1"
                         : verdict == SprtStatus::VERDICT_ELO0 ? "H0"
                                                               : "undecided"}}));
  }
  for (const auto& standing : tournament.standings()) {
    Json event = standing_event(standing);
    event["byes"] = standing.byes();
    event["tiebreak"] = standing.tiebreak();
    if (const auto original = originals.find(standing.player().name());
        original != originals.end()) {
      event["entry"] = original->second;
    }
    if (is_ladder(tournament.summary().settings())) add_rating(standing, event);
    lines.push_back(json_line(event));
  }
  return lines;
}

std::string season_event(const v1::Season::Standing& standing) {
  Json event = standing_event(standing);
  event["events"] = standing.events();
  return json_line(event);
}

std::string summary_event(const v1::TournamentSummary& summary) {
  const std::int64_t start = start_of(summary);
  const auto rules = wire::read(summary.settings().game().ruleset());
  return json_line(
      Json{{"event", "tournament"},
           {"id", summary.id()},
           {"title", summary.settings().title()},
           {"format", format_name(summary.settings().format())},
           {"game", rules ? rules->name() : "unknown"},
           {"state", state_name(summary.state())},
           {"entrants", summary.entrants()},
           {"round", summary.round()},
           {"games_finished", summary.games_finished()},
           {"games_planned", summary.games_planned()},
           {"start", start != 0 ? Json(format_timestamp(start)) : Json()},
           {"paused", summary.paused()},
           {"season",
            summary.settings().season().empty() ? Json() : Json(summary.settings().season())}});
}

}  // namespace inarow::client
