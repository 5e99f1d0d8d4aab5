#pragma once

#include "common/protocol/wire.hpp"
#include "common/rating/sprt.hpp"
#include "server/model/limits.hpp"
#include "server/model/tournament/openings.hpp"

/// What follows from a tournament's settings alone.
namespace inarow::server {

/// A cell that lacks its row or column is off the board.
Openings openings_of(const v1::TournamentSettings& plan);

/// Whether each is legal, and leaves something to play.
Refusable<> check_openings(const Openings& openings, const Ruleset& rules);

/// Field by field, so that it has none that this version does not know.
v1::TournamentSettings without_openings(const v1::TournamentSettings& plan);

/// The settings with the defaults filled in and without the openings, or what is wrong with them.
Refusable<v1::TournamentSettings> checked_plan(const v1::TournamentSettings& asked,
                                               const Limits& limits);

inline bool is_arena(const v1::TournamentSettings& plan) {
  return plan.format() == v1::FORMAT_ARENA;
}

/// Refuses something that only another format has.
inline tl::unexpected<Refusal> not_in_this_format(std::string reason) {
  return bad_request(std::move(reason), {.cause = v1::CAUSE_FORMAT});
}

Refusable<> check_break(const v1::TournamentSettings& plan, Millis time);

/// The functions below take settings that have passed that check.
int rounds_of(const v1::TournamentSettings& plan, int entrants);
int playoffs_of(const v1::TournamentSettings& plan);
/// Without playoffs and replays. It is 0 for a ladder and an arena, and a part has only its own.
std::int64_t games_of(const v1::TournamentSettings& plan, int entrants);

/// Some consecutive games, from `first` to before `end`.
struct GameRun {
  int first = 0;
  int end = 0;

  int size() const { return end - first; }
};

/// The slots that a plan with a `part` plays. A pair of games is never divided.
GameRun slots_of_part(const v1::TournamentSettings& plan, int entrants);
/// Which of a meeting's games are played: all, but in a part.
GameRun games_of_meeting(const v1::TournamentSettings& plan, int entrants, int pairing);
/// The most parts that the event can have, or 0 if later games depend on earlier ones.
int most_parts(const v1::TournamentSettings& plan, int entrants);

/// Whether there may be that many entrants.
Refusable<> check_entrants(const v1::TournamentSettings& plan, int entrants, const Limits& limits);

/// A part has none, since only the whole event can decide.
std::optional<Sprt> sprt_of(const v1::TournamentSettings& plan);

}  // namespace inarow::server
