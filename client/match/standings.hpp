#pragma once

#include <map>
#include <string>
#include <vector>

#include "common/protocol/wire.hpp"
#include "common/rating/tally.hpp"

/// A tournament's results, for people and for scripts.
namespace inarow::client {

/// By entrant: the name of the file or folder that was handed in.
using Originals = std::map<std::string, std::string>;

Tally tally_of(const v1::Tally& message);

/// "Spring cup: swiss, connect4, 5+3, casual; running, round 2 of 5, 12 of 60 games"
std::string summary_text(const v1::TournamentSummary& summary);

/// The standings, the crosstable, and what the statistics say.
std::vector<std::string> report_lines(const v1::Tournament& tournament,
                                      const Originals& originals = {});

/// The `sprt` event if there is a test, then one `standing` event an entrant.
std::vector<std::string> report_events(const v1::Tournament& tournament,
                                       const Originals& originals = {});

/// A season's `standing` event.
std::string season_event(const v1::Season::Standing& standing);

/// The `tournament` event.
std::string summary_event(const v1::TournamentSummary& summary);

}  // namespace inarow::client
