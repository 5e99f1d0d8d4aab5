#include <fmt/format.h>
#include <fmt/ranges.h>

#include "client/match/commands.hpp"
#include "client/match/match_folder.hpp"
#include "client/match/match_results.hpp"
#include "common/text/unicode.hpp"
#include "server/model/tournament/plan.hpp"
#include "server/store/parts.hpp"

namespace inarow::client {
namespace {

struct MergeOptions {
  std::vector<std::filesystem::path> parts;
  std::filesystem::path out;
  ReportOptions report;
  bool allow_changes = false;
  bool brief = false;
};

struct PartFolder {
  std::filesystem::path folder;
  MatchSettings settings;
  server::PlayedEvent event;

  std::filesystem::path database() const { return server::DataFolder::database_in(folder); }
};

std::optional<PartFolder> read_source(const std::filesystem::path& folder) {
  const auto settings = MatchSettings::read(folder / MatchSettings::file_name);
  if (!settings) return std::nullopt;
  auto event = server::read_event(server::DataFolder::database_in(folder), MatchFolder::tournament);
  if (!event) return std::nullopt;
  return PartFolder{folder, *settings, std::move(*event)};
}

void check_same_event(const PartFolder& first, const PartFolder& source, bool allow_changes) {
  const auto& [one, another] = std::pair(&first.event.stored, &source.event.stored);
  auto difference = source.settings.difference_as_part_from(first.settings, allow_changes);
  if (!difference && one->row.openings != another->row.openings) difference = "the openings differ";
  if (!difference && !one->pairings.empty() && !another->pairings.empty() &&
      one->pairings != another->pairings) {
    difference = "the entrants meet in another order, as after --extend";
  }
  if (!difference) return;
  throw std::runtime_error(fmt::format("{} is not of the same event as {}: {}",
                                       printable(source.folder.string()),
                                       printable(first.folder.string()), *difference));
}

/// "2,5-9", as a job array takes them.
std::string runs_text(const std::vector<int>& numbers) {
  std::vector<std::string> runs;
  for (std::size_t first = 0, last = 0; first < numbers.size(); first = ++last) {
    while (last + 1 < numbers.size() && numbers[last + 1] == numbers[last] + 1) ++last;
    runs.push_back(first == last ? std::to_string(numbers[first])
                                 : fmt::format("{}-{}", numbers[first], numbers[last]));
  }
  return fmt::to_string(fmt::join(runs, ","));
}

/// Nothing is written before all the parts have been checked.
class Merge {
 public:
  explicit Merge(const MergeOptions& options)
      : options_(options), lock_(MatchFolder::lock(options.out)), first_(read_source(options.out)) {
    if (first_ && first_->event.stored.row.plan.has_part())
      throw std::runtime_error(options.out.string() + " is itself a part. Choose another --out");
    // A kill can leave the settings alone.
    if (!first_ && (!MatchSettings::read(options.out / MatchSettings::file_name) ||
                    exists(options.out / "games.jsonl")))
      MatchFolder::check_nothing_is_in(options.out);
    for (const std::filesystem::path& folder : options.parts) read(folder);
  }

  int run() {
    const MatchSettings settings = first_->settings.of_the_whole();
    MatchFolder::prepare_for_games(options_.out, settings.text());
    for (const auto& [folder, label] : contributors_)
      MatchFiles(options_.out).take_from(folder, label);
    const int left_out = parts_.add_to(server::DataFolder::database_in(options_.out));
    MatchResults results({options_.out, settings.seed().value_or(0), settings.first_name(),
                          settings.parameters(), options_.brief});
    if (options_.brief) {
      results.draw_charts();
      cli::print_line(results.progress_event());
      return cli::exit_done;
    }
    const int status = results.report(options_.report);
    server::StoredTournament whole = read_source(options_.out).value().event.stored;
    whole.results.insert(whole.results.end(), given_.begin(), given_.end());
    const std::vector<int> missing = server::missing_parts(whole, count_);
    if (left_out > 0) {
      cli::print_error(
          fmt::format("The SPRT leaves out {} games, which come after {}.", left_out,
                      missing.empty() ? "its verdict" : "a missing part. Give them again with it"));
    }
    if (!missing.empty()) {
      cli::print_error(fmt::format("inarow: missing or unfinished, of {} parts: {}", count_,
                                   runs_text(missing)));
    }
    return status;
  }

 private:
  void read(const std::filesystem::path& folder) {
    const std::optional<PartFolder> source = read_source(folder);
    if (!source) {
      throw std::runtime_error(printable(folder.string()) +
                               " holds no match. Give the --out of each inarow match --shard");
    }
    if (server::most_parts(source->event.stored.row.plan, 2) == 0)
      throw std::runtime_error("a Swiss or a knock-out has no parts to merge");
    if (!first_) first_ = source;
    check_same_event(*first_, *source, options_.allow_changes);
    const v1::TournamentSettings::Part& part = source->event.stored.row.plan.part();
    count_ = std::max(count_, static_cast<int>(part.count()));
    const std::vector<server::SlotResult>& results = source->event.stored.results;
    given_.insert(given_.end(), results.begin(), results.end());
    if (parts_.add(source->database(), source->event) > 0 && !equivalent(folder, options_.out))
      contributors_.emplace_back(folder, fmt::format("part-{}-of-{}", part.number(), part.count()));
  }

  const MergeOptions& options_;
  server::DataFolder lock_;
  /// What the others must agree with: the folder for the whole, if it has begun.
  std::optional<PartFolder> first_;
  server::Parts parts_;
  std::vector<server::SlotResult> given_;
  /// Each with a name for it.
  std::vector<std::pair<std::filesystem::path, std::string>> contributors_;
  /// Of the finest division among the parts.
  int count_ = 1;
};

}  // namespace

void add_merge_command(cli::Command& program) {
  const auto options = std::make_shared<MergeOptions>();
  cli::Command command = program.subcommand("merge", "Join the parts of a match into one",
                                            "inarow merge parts/* --out whole");
  command
      .option("DIR", "", "The --out of an inarow match --shard",
              [&parts = options->parts](std::string_view text) {
                parts.emplace_back(text);
                return Parsed<void>();
              })
      .required()
      .repeatable();
  command
      .option("--out", "DIR", "For the whole; more parts can be added later", options->out,
              cli::text)
      .required();
  options->report.add_to(command);
  command.flag("--allow-changes", options->allow_changes, "Take parts whose programs differ");
  command.flag("--brief", options->brief, "Print only a line of JSON on how far the event is");
  command.runs([options] {
    const ReportOptions& report = options->report;
    if (!options->brief ||
        !(report.require_h1 || report.require_no_forfeits || report.require_clean))
      return Merge(*options).run();
    cli::print_error("inarow: --brief gives no verdict, so it does not go with --require");
    return cli::exit_usage;
  });
}

}  // namespace inarow::client
