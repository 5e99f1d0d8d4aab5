#pragma once

#include <optional>
#include <string>
#include <vector>

#include "bot/play/entrant.hpp"
#include "client/match/arguments.hpp"
#include "server/model/limits.hpp"

namespace inarow::client {

/// What `inarow match` has been asked to do, checked and with its defaults filled in.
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
  bool json = false;

  Ruleset rules() const { return arguments.game.rules.value_or(Ruleset()); }
};

TournamentDefaults match_defaults();

/// Names the entrants and makes the plan, or says why the arguments do not go together.
Parsed<void> complete(MatchSpec& spec);

}  // namespace inarow::client
