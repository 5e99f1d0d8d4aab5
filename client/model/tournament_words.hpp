#pragma once

#include <cstdint>
#include <string>

#include "common/protocol/wire.hpp"

/// What the terminal and the command line say about tournaments.
namespace inarow::client {

/// In this machine's time zone: "Fri 2027-02-05 19:00 CET".
std::string local_time_text(std::int64_t unix_ms);

std::string title_of(const v1::TournamentSummary& summary);
/// "round 2 of 4" where there are several; else nothing.
std::string round_text(const v1::TournamentSummary& summary);
/// "Class 9b, round 2 of 4"
std::string stage_text(const v1::TournamentSummary& summary);

/// What everybody is waiting for, and for how long: the start, the next round or an arena's end.
/// This and the next are whole sentences, or nothing.
std::string schedule_text(const v1::TournamentSummary& summary, std::int64_t now_unix_ms);
/// The same, after where the user stands.
std::string entry_text(const v1::Entry& entry, std::int64_t now_unix_ms);

/// Who won a tournament that is over, and how `name` did.
std::string result_text(const v1::Tournament& report, const std::string& name);
/// What decides the order of the standings, as sentences.
std::string ranking_text(const v1::Tournament& report);

/// The reason for a finished game's result, or `walkover` if a tournament awarded it.
std::string reason_text(const v1::Game& game);

}  // namespace inarow::client
