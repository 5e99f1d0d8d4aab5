#include "common/protocol/challenge_range.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace inarow {
namespace {

Millis time_for_a_game(const TimeControl& clock) {
  constexpr int moves = 40;
  return clock.timed() ? clock.base + moves * (clock.increment + clock.per_move) : Millis::max();
}

bool is_faster(const TimeControl& one, const TimeControl& another) {
  return time_for_a_game(one) < time_for_a_game(another);
}

std::string names_of(const std::vector<Ruleset>& games) {
  std::string names;
  for (const Ruleset& rules : games) names += (names.empty() ? "" : ", ") + rules.name();
  return names;
}

}  // namespace

Refusable<ChallengeRange> ChallengeRange::read(const v1::ChallengeRange& message) {
  if (message.games().empty() || message.games_size() > most_games)
    return bad_request(fmt::format("a bot takes challenges at 1 to {} games", most_games));
  if (!message.rated() && !message.casual())
    return bad_request("a bot takes rated challenges, casual ones or both");
  ChallengeRange range{.rated = message.rated(), .casual = message.casual()};
  for (const v1::Ruleset& game : message.games()) {
    const auto rules = wire::read(game);
    if (!rules) return tl::unexpected(rules.error());
    if (std::ranges::count(range.games, *rules) == 0) range.games.push_back(*rules);
  }
  const auto fastest = wire::read(message.fastest());
  const auto slowest = wire::read(message.slowest());
  if (!fastest || !slowest) return tl::unexpected((fastest ? slowest : fastest).error());
  if (message.has_fastest()) range.fastest = *fastest;
  if (message.has_slowest()) range.slowest = *slowest;
  if (range.fastest && is_faster(*slowest, *fastest)) {
    return bad_request(fmt::format("the fastest clock, {}, is slower than the slowest, {}",
                                   fastest->name(), slowest->name()));
  }
  return range;
}

v1::ChallengeRange ChallengeRange::write() const {
  v1::ChallengeRange message;
  for (const Ruleset& rules : games) *message.add_games() = wire::write(rules);
  if (fastest) *message.mutable_fastest() = wire::write(*fastest);
  if (slowest) *message.mutable_slowest() = wire::write(*slowest);
  message.set_rated(rated);
  message.set_casual(casual);
  return message;
}

Settings ChallengeRange::nearest_to(Settings wish) const {
  if (std::ranges::count(games, wish.rules) == 0) wish.rules = games.front();
  if (fastest && is_faster(wish.clock, *fastest)) wish.clock = *fastest;
  if (slowest && is_faster(*slowest, wish.clock)) wish.clock = *slowest;
  if (rated != casual) wish.rated = rated;
  return wish;
}

std::optional<std::string> ChallengeRange::objection_to(const Settings& challenge) const {
  const Settings taken = nearest_to(challenge);
  if (taken.rules != challenge.rules) return "this bot plays only " + names_of(games);
  if (taken.clock != challenge.clock) return "this bot plays only at " + describe_clocks();
  if (taken.rated == challenge.rated) return std::nullopt;
  return fmt::format("this bot plays only {} games", rated ? "rated" : "casual");
}

std::string ChallengeRange::describe_clocks() const {
  const bool has_slowest = slowest && slowest->timed();
  if (!fastest) return has_slowest ? slowest->name() + " or faster" : "any clock";
  if (!fastest->timed()) return "no clock";
  if (!has_slowest) return fastest->name() + " or slower";
  return fastest == slowest ? fastest->name() : fastest->name() + " to " + slowest->name();
}

std::string ChallengeRange::describe() const {
  return fmt::format("{}; {}; {}{}{}", names_of(games), describe_clocks(), rated ? "rated" : "",
                     rated && casual ? " or " : "", casual ? "casual" : "");
}

}  // namespace inarow
