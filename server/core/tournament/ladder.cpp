#include "server/core/tournament/ladder.hpp"

#include <fmt/format.h>

#include "common/text/unicode.hpp"

namespace inarow::server {
namespace {

/// How long an entrant who has just played is expected back.
constexpr Millis time_to_come_back{2000};
constexpr std::size_t most_version_characters = 40;

}  // namespace

Refusable<> Ladder::admit(const Account& account, bool is_new, const v1::Accept& accept,
                          Instant now) {
  if (count_characters(accept.version()) > most_version_characters) {
    return bad_request(fmt::format("a version may have {} characters", most_version_characters));
  }
  // Those who were removed stay in its table.
  const auto listed = std::ssize(entrants());
  if (is_new && (listed - removals() >= limits_.entrants || listed >= 2 * limits_.entrants)) {
    return refuse(v1::ERROR_CODE_ENTRY_CLOSED,
                  fmt::format("it is full: a ladder may have {} entrants, and as many removed",
                              limits_.entrants),
                  {.cause = v1::CAUSE_TOO_MANY_ENTRANTS, .most = limits_.entrants});
  }
  const std::string version = printable(accept.version());
  if (!table_.has_room_for(account.id(), version)) {
    return refuse(v1::ERROR_CODE_ENTRY_CLOSED,
                  fmt::format("a ladder rates {} versions of an entrant, and {} in all",
                              LadderTable::most_versions_each, LadderTable::most_versions));
  }
  const LadderTable::Upload upload{version, accept.unable(), environment_.unix_ms()};
  if (auto row = table_.enter(account.id(), account.row.name, upload)) {
    store(std::move(*row));
    if (!is_new) tell_followers();
    quotas_.spend(holder_of(account.origin), Spent::kilobytes, stored_size::entrant, now);
  }
  return {};
}

void Ladder::on_adopted(const GameHeader& game) {
  table_.start(game.tournament->number, game.players_at_start());
}

void Ladder::on_result(const FinishedGame& finished, Instant now) {
  const GameHeader& game = finished.header;
  RivalryRow row = table_.finish(game.tournament->number, game.players_at_start(),
                                 game.as_seated(finished.result));
  if (row.return_slot) returns_.push_back({{row.first, row.second}, now + time_to_come_back});
  store(std::move(row));
}

std::optional<LadderTable::Pair> Ladder::next_pair(Instant now) {
  const auto is_retired = [this](int version) {
    return table_.versions_of(table_.version(version).player).back() != version;
  };
  std::erase_if(returns_, [&](const Return& each) {
    return each.until <= now || !table_.owe_a_return(each.pair) || is_retired(each.pair.first) ||
           is_retired(each.pair.second);
  });
  std::vector<int> waiting;
  int present = 0;
  for (const Entrant& entrant : entrants()) {
    if (!entrant.waits.empty()) waiting.push_back(table_.versions_of(entrant.player).back());
    if (!entrant.waits.empty() || entrant.games_in_play > 0 ||
        now < entrant.idle_since + time_to_come_back) {
      ++present;
    }
  }
  const auto is_waiting = [&waiting](int version) {
    return std::ranges::count(waiting, version) > 0;
  };
  for (const auto& [pair, until] : returns_) {
    if (is_waiting(pair.first) && is_waiting(pair.second)) return pair;
  }
  for (const auto& [pair, until] : returns_) {
    std::erase(waiting, pair.first);
    std::erase(waiting, pair.second);
  }
  return std::ssize(waiting) < LadderTable::quorum(present) ? std::nullopt : table_.choose(waiting);
}

void Ladder::start_pair(LadderTable::Pair pair, Instant now) {
  const auto [slot, versions] = table_.next_fixture(pair);
  const BySide<int> numbers{*number_of(table_.version(versions.a).player),
                            *number_of(table_.version(versions.b).player)};
  start_game(slot, 1, numbers, openings_.nth(slot / 2), now);
}

Instant Ladder::play_on(Instant now) {
  while (has_room_for_a_game()) {
    const auto pair = next_pair(now);
    if (!pair) break;
    if (step_is_full()) return now;
    start_pair(*pair, now);
  }
  Instant next = never;
  const auto look_again_at = [&](Instant time) { next = time > now ? std::min(next, time) : next; };
  for (const Return& each : returns_) look_again_at(each.until);
  for (const Entrant& entrant : entrants()) {
    if (entrant.waits.empty()) look_again_at(entrant.idle_since + time_to_come_back);
  }
  return next;
}

}  // namespace inarow::server
