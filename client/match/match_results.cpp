#include "client/match/match_results.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cerrno>
#include <fstream>
#include <ranges>

#include "client/match/feedback.hpp"
#include "client/match/match_folder.hpp"
#include "client/match/spreadsheet.hpp"
#include "client/match/sprt_chart.hpp"
#include "client/model/words.hpp"
#include "common/text/json.hpp"
#include "server/model/tournament/plan.hpp"
#include "server/store/upkeep.hpp"

namespace inarow::client {
namespace {

using Ordered = nlohmann::ordered_json;

constexpr int exit_unmet = 3;
constexpr int sparkline_in_progress = 12;
constexpr int sparkline_in_report = 60;

Ordered options_of(const Tuner& tuner) {
  Ordered options;
  for (const auto& [name, value] : tuner.values()) options[name] = Ordered::parse(value);
  return options;
}

std::string values_text(const Tuner& tuner) {
  std::string text;
  for (const auto& [name, value] : tuner.values())
    text += fmt::format("{}{}={}", text.empty() ? "" : " ", name, value);
  return text;
}

int forfeits_of(const GameLog& log, const std::string& name) {
  int sum = 0;
  for (const auto& [reason, count] : log.conduct_of(name).forfeits) sum += count;
  return sum;
}

}  // namespace

MatchResults::MatchResults(Event event)
    : event_(std::move(event)),
      archive_(server::DataFolder::database_in(event_.folder)),
      log_(archive_, MatchFolder::tournament, event_.folder, event_.progress_only),
      plan_(tournament().summary().settings()) {
  if (!event_.parameters.empty())
    tuner_.emplace(event_.parameters, static_cast<int>(plan_.games()), event_.seed);
  catch_up();
}

v1::Tournament MatchResults::tournament() {
  return archive_.answer({.request = requests::get_tournament(MatchFolder::tournament)})
      ->tournament();
}

void MatchResults::catch_up() {
  log_.catch_up();
  if (tuner_) tuner_->catch_up(log_.pairs());
}

void MatchResults::draw_charts() const {
  // Without waiting for the disk, which would hold the games up.
  const auto draw = [this](const char* name, const std::string& text) {
    const std::filesystem::path draft = event_.folder / (std::string(name) + ".new");
    if (!(std::ofstream(draft) << text << std::flush)) throw cannot_write(draft, errno);
    std::filesystem::rename(draft, event_.folder / name);
  };
  if (const auto sprt = server::sprt_of(plan_)) draw("sprt.svg", sprt_svg(*sprt, log_.pairs()));
  if (tuner_) draw("tuning.csv", tuner_->history());
}

// With the score of the first entrant in a match, and else that of the leader.
Progress MatchResults::progress() {
  const auto entrants = static_cast<int>(plan_.size());
  Progress made{log_.games(), static_cast<int>(server::games_of(plan_, entrants))};
  const auto& tallies = log_.tallies();
  if (tuner_) made.score = values_text(*tuner_);
  if (tuner_ || tallies.empty()) return made;
  const auto& [name, tally] =
      entrants == 2
          ? *tallies.find(event_.first_entrant)
          : *std::ranges::max_element(tallies, {}, [](auto& each) { return each.second.points(); });
  made.score = fmt::format("{} +{} ={} -{}", name, tally.wins, tally.draws, tally.losses);
  if (const auto sprt = server::sprt_of(plan_)) {
    const double ratio = tournament().sprt().llr();
    const double bound = ratio < 0 ? sprt->lower() : sprt->upper();
    made.score = fmt::format("{} LLR {:.2f} of {:.2f}  {}",
                             sprt_sparkline(*sprt, log_.pairs(), sparkline_in_progress), ratio,
                             bound, made.score);
    made.towards_verdict = ratio / bound;
  }
  return made;
}

std::string MatchResults::progress_event(const std::string& more) {
  const Progress made = progress();
  Ordered event{{"event", "progress"},
                {"games", made.done},
                {"games_planned", made.total},
                {"finished", is_over(tournament().summary())},
                {"text", made.score}};
  if (tuner_) event.update({{"options", options_of(*tuner_)}, {"at", tuner_->centre_text()}});
  event.update(Ordered::parse(more));
  return json_line(event);
}

int MatchResults::report(const ReportOptions& options) {
  const EntryNotes notes = MatchFiles(event_.folder).entry_notes();
  const Originals& originals = notes.originals;
  catch_up();
  log_.sync();
  draw_charts();
  const v1::Tournament now = tournament();
  const bool over = is_over(now.summary());
  keep("standings.csv", marks_csv(now, log_, originals, notes.obstacles));
  keep("summary.json", summary(now, originals));
  if (!options.json) {
    print_report(now, originals);
  } else if (over) {
    // Standings are final, and a script must not take those of half an event for them.
    std::ranges::for_each(report_events(now, originals), cli::print_line);
    if (tuner_)
      cli::print_line(json_line(Ordered{{"event", "tuned"}, {"options", options_of(*tuner_)}}));
  }
  if (const auto warning = log_.warning()) cli::print_error(*warning);
  if (!notes.obstacles.empty()) {
    cli::print_error(fmt::format("These could not start, and forfeited their games: {}",
                                 fmt::join(std::views::keys(notes.obstacles), ", ")));
  }
  if (over && options.feedback) write_feedback(event_.folder, archive_, now, notes);
  return over ? check(options, now) : cli::exit_failed;
}

void MatchResults::print_report(const v1::Tournament& tournament,
                                const Originals& originals) const {
  if (tuner_) {
    cli::print_line(summary_text(tournament.summary()));
  } else {
    std::ranges::for_each(report_lines(tournament, originals), cli::print_line);
  }
  if (const auto sprt = server::sprt_of(plan_)) {
    cli::print_line(sprt_sparkline(*sprt, log_.pairs(), sparkline_in_report));
    const auto& standings = tournament.standings();
    const auto& first = standings[standings[0].player().name() == event_.first_entrant ? 0 : 1];
    cli::print_line(fmt::format("Pairs in which {} scored 0, 0.5, 1, 1.5 and 2: {}",
                                event_.first_entrant,
                                fmt::join(tally_of(first.tally()).pairs, ", ")));
  }
  cli::print_line("");
  std::ranges::for_each(log_.report_lines(tournament), cli::print_line);
  cli::print_line(fmt::format("Seed {}. The games are in {}", event_.seed,
                              (event_.folder / "games.jsonl").string()));
  cli::print_error("To look through them: inarow web --match " +
                   shell_word(event_.folder.string()));
  if (tuner_) cli::print_line("\nTuned: " + values_text(*tuner_));
}

std::string MatchResults::summary(const v1::Tournament& tournament,
                                  const Originals& originals) const {
  Ordered summary{{"finished", is_over(tournament.summary())},
                  {"games", log_.games()},
                  {"repeats", log_.repeats()},
                  {"seed", event_.seed}};
  if (tournament.standings_size() == 2) summary["sprt"] = nullptr;
  for (const std::string& line : report_events(tournament, originals)) {
    Ordered event = Ordered::parse(line);
    const bool is_standing = event.at("event") == "standing";
    event.erase("event");
    (is_standing ? summary["standings"].emplace_back() : summary["sprt"]) = event;
  }
  for (const auto& standing : tournament.standings()) {
    const std::string& name = standing.player().name();
    summary["forfeits"][name] = forfeits_of(log_, name);
    if (tournament.standings_size() == 2 && name == event_.first_entrant)
      summary["pentanomial"] = tally_of(standing.tally()).pairs;
  }
  if (tuner_) summary["options"] = options_of(*tuner_);
  return json_line(summary) + '\n';
}

int MatchResults::check(const ReportOptions& options, const v1::Tournament& tournament) const {
  int status = cli::exit_done;
  const auto unmet = [&status](const char* requirement, const std::string& cause) {
    cli::print_error(fmt::format("inarow: --require {} is not met: {}", requirement, cause));
    status = exit_unmet;
  };
  using Status = v1::Tournament::SprtStatus;
  if (const auto verdict = tournament.sprt().verdict();
      options.require_h1 && verdict != Status::VERDICT_ELO1)
    unmet("h1", verdict == Status::VERDICT_ELO0 ? "the SPRT has accepted H0"
                                                : "no SPRT has reached a verdict");
  for (const auto& standing : tournament.standings()) {
    const std::string& name = standing.player().name();
    const int forfeits = forfeits_of(log_, name);
    if (forfeits == 0) continue;
    const std::string cause = fmt::format("{} forfeited {} of {}", name, forfeits, log_.games());
    if (options.require_no_forfeits && name == event_.first_entrant) unmet("no-forfeits", cause);
    if (options.require_clean) unmet("clean", cause);
  }
  if (options.require_clean && 10 * log_.repeats() > log_.played_out())
    unmet("clean", fmt::format("{} of {} games were repeats. Use more openings", log_.repeats(),
                               log_.played_out()));
  return status;
}

// Those of an event that finished earlier stay as they are.
void MatchResults::keep(const char* name, const std::string& text) const {
  const std::filesystem::path file = event_.folder / name;
  if (exists(file)) return;
  // Marks must not outlast a game that they count.
  server::sync_database(server::DataFolder::database_in(event_.folder));
  publish_in_match(file, text);
}

}  // namespace inarow::client
