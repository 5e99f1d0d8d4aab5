#pragma once

#include <optional>
#include <string>

#include "common/play/actions.hpp"
#include "common/play/series.hpp"
#include "common/protocol/refusal.hpp"
#include "common/protocol/settings.hpp"
#include "common/rating/glicko2.hpp"
#include "common/rules/named_opening.hpp"
#include "inarow/v1/client.pb.h"
#include "inarow/v1/server.pb.h"

/// Between the protocol's messages and the project's own types. Reading checks everything, since
/// the other end is not trusted.
namespace inarow {

inline constexpr std::uint32_t protocol_version = 1;
inline constexpr std::size_t max_chat_characters = 300;
inline constexpr std::size_t max_report_characters = 1000;
inline constexpr std::size_t max_welcome_characters = 2000;
inline constexpr int max_page_size = 500;
inline constexpr std::size_t max_server_frame_bytes = 1U << 20U;

/// `draw`, `takeback` or `rematch`.
std::string_view offer_name(v1::OfferKind kind);

inline Side offered_by(const v1::Offer& offer) {
  return offer.by() == v1::SIDE_B ? Side::b : Side::a;
}

inline bool is_ladder(const v1::TournamentSettings& plan) {
  return plan.format() == v1::FORMAT_LADDER;
}

inline bool is_over(const v1::TournamentSummary& tournament) {
  return tournament.state() == v1::TOURNAMENT_STATE_FINISHED ||
         tournament.state() == v1::TOURNAMENT_STATE_STOPPED;
}

/// Whether it is from a later version, with a rule that this one cannot follow.
bool has_unknown_rule(const v1::Ruleset& rules);

/// Whether `message` has fields that this version does not know, given a copy of those that it
/// does. Protobuf's lite runtime keeps such fields, but shows only their size.
template <class Message>
bool has_more_than(const Message& message, const Message& known) {
  return message.ByteSizeLong() > known.ByteSizeLong();
}

namespace wire {

std::uint32_t write(Millis time);
v1::Side write(Side side);
v1::Reason write(Reason reason);
v1::Cell write(Cell cell);
v1::Choice write(ChoiceKind kind);
v1::NamedOpening write(const NamedOpening& opening);
void write_chosen(std::span<const OpeningChoice> chosen, v1::Game& snapshot);
void write(Cell cell, Millis time, v1::PlayedMove& message);
v1::Ruleset write(const Ruleset& rules);
v1::Clock write(const TimeControl& clock);
v1::Settings write(const Settings& settings);
v1::Series write(const Series& series);
v1::SeriesScore score_of(const Series& score, int best_of);
v1::Error write(const Refusal& refusal);
v1::Action write(GameAction action);
/// Those of both players, and of a spectator.
v1::Actions actions_of(const Situation& situation);
inline bool needs_turn(const Ruleset& rules) { return rules.renju() || rules.has_opening(); }
v1::Turn turn_of(const Game& game);
/// `game` gives the winning line.
v1::Ending write(Ending ending, const Game& game,
                 const std::optional<BySide<RatingChange>>& ratings, std::int64_t ended_unix_ms);

/// Fills in `message.turn`, under the rules that need it.
template <class Message>
void write_turn(const Game& game, Message& message) {
  if (needs_turn(game.rules())) *message.mutable_turn() = turn_of(game);
}

std::optional<Side> read(v1::Side side);
std::optional<Reason> read(v1::Reason reason);
std::optional<Cell> read(const v1::Cell& cell);
/// As the next move of `game`. With gravity a column is enough.
std::optional<Cell> read(const v1::Cell& cell, const Game& game);
/// With whichever of `count` and `offer` it takes.
std::optional<OpeningChoice> read(v1::Choice choice, std::uint32_t count, const v1::Cell& offer);
/// An empty cell, if there are not so many.
inline const v1::Cell& nth_of(const google::protobuf::RepeatedPtrField<v1::Cell>& cells, int n) {
  return n < cells.size() ? cells[n] : v1::Cell::default_instance();
}
std::optional<OfferKind> read(v1::OfferKind kind);
std::optional<Situation::Offer> read(const v1::Offer& offer);
Refusable<Ruleset> read(const v1::Ruleset& rules);
Refusable<TimeControl> read(const v1::Clock& times);
Refusable<Settings> read(const v1::Settings& settings);
Series read(const v1::Series& series);
/// Without its details: our own clients show the reason.
Refusal read(const v1::Error& error);
/// A later version's result or reason is `unknown`.
std::optional<Ending> read(const v1::Ending& ending);
std::optional<BySide<RatingChange>> read_ratings(const v1::Ending& ending);

/// Replays the moves of a snapshot, and checks its ending against them.
Parsed<Game> replay(const v1::Game& snapshot);

/// How many of a snapshot's first moves the server made.
int set_plies(const v1::Game& snapshot);

/// Whether `ending` is possible for the position that it ends.
bool fits(Ending ending, const Game& game);

}  // namespace wire
}  // namespace inarow
