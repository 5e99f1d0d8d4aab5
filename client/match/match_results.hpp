#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "client/match/game_log.hpp"
#include "client/match/match_spec.hpp"
#include "client/match/progress_bar.hpp"
#include "client/match/standings.hpp"
#include "client/match/tuner.hpp"

namespace inarow::client {

/// What the games in a match's folder come to, whether they are played there or merged into it. It
/// prints the report, and writes the files that follow from the database.
class MatchResults {
 public:
  /// Those that are written once the games have stopped, and are out of date when they go on.
  static constexpr std::array<const char*, 2> closing_files{"standings.csv", "summary.json"};
  static constexpr std::array<const char*, 3> running_files{"games.jsonl", "sprt.svg",
                                                            "tuning.csv"};

  struct Event {
    std::filesystem::path folder;
    std::uint64_t seed = 0;
    std::string first_entrant;
    /// For a tuning run.
    std::vector<Parameter> parameters;
    /// There will be no `report`.
    bool progress_only = false;
  };

  explicit MatchResults(Event event);

  const GameLog& log() const { return log_; }
  /// Only for a tuning run.
  Tuner& tuner() { return tuner_.value(); }
  v1::Tournament tournament();

  /// Takes in the games that have ended since the last call.
  void catch_up();
  /// Draws `sprt.svg` or `tuning.csv` anew, if the event has one.
  void draw_charts() const;

  Progress progress();
  /// The `progress` event. `more` is a JSON object with further fields for it.
  std::string progress_event(const std::string& more = "{}");

  /// Returns the exit status, which is `cli::exit_failed` for an event that is not over.
  int report(const ReportOptions& options);

 private:
  void print_report(const v1::Tournament& tournament, const Originals& originals) const;
  std::string summary(const v1::Tournament& tournament, const Originals& originals) const;
  int check(const ReportOptions& options, const v1::Tournament& tournament) const;
  void keep(const char* name, const std::string& text) const;

  Event event_;
  server::Archive archive_;
  GameLog log_;
  v1::TournamentSettings plan_;
  std::optional<Tuner> tuner_;
};

}  // namespace inarow::client
