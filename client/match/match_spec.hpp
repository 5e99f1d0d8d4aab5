#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bot/play/entrant.hpp"
#include "bot/play/sandbox_options.hpp"
#include "client/match/arguments.hpp"
#include "client/match/setups.hpp"
#include "client/match/tuner.hpp"
#include "server/model/limits.hpp"

namespace inarow::client {

/// How the results are given, and what they must be for an exit status of 0.
struct ReportOptions {
  bool json = false;
  /// Whether submissions get their files of feedback.
  bool feedback = true;
  bool require_h1 = false;
  bool require_no_forfeits = false;
  bool require_clean = false;

  void add_to(cli::Command& command);
};

/// What `inarow match` or `inarow tune` has been asked to do, checked and with its defaults filled
/// in.
struct MatchSpec {
  /// Each has a name of its own.
  std::vector<bot::Entrant> entrants;
  TournamentArguments arguments;
  /// Without the openings, which may wait for a seed.
  v1::TournamentSettings plan;
  server::Limits limits;
  std::optional<Address> listen;
  /// Empty for a folder among the user's own.
  std::string out;
  std::optional<Millis> start_time;
  SetupArguments setups;
  bot::SandboxArguments sandbox_arguments;
  std::optional<Sandbox> sandbox;
  bool keep_going = false;
  bool extend = false;
  bool allow_changes = false;
  bool ponder = false;
  ReportOptions report;
  /// The caller reports on it.
  bool silent = false;
  std::optional<v1::TournamentSettings::Part> part;
  /// For a tuning run, whose two entrants are copies of one.
  std::vector<Parameter> parameters;

  Ruleset rules() const { return arguments.game.rules.value_or(Ruleset()); }
  bool has_remote_entrant() const;
};

TournamentDefaults match_defaults();

/// Gives each a name of its own. Those that were typed with one keep it, and must differ.
Parsed<void> name_entrants(std::vector<bot::Entrant>& entrants);

/// Adds the submissions, names the entrants and makes the plan, or says why the arguments do not go
/// together. Throws if the submissions cannot be read, or the sandbox cannot be had.
Parsed<void> complete(MatchSpec& spec);

}  // namespace inarow::client
