#include "server/core/tournament/arena.hpp"

#include <algorithm>

#include "server/model/tournament/plan.hpp"

namespace inarow::server {
namespace {

/// Were games to start whenever they could, there would never be a choice of opponent.
constexpr Millis pairing_interval{500};
/// How long two who have just met wait for somebody else to be free.
constexpr Millis patience = std::chrono::seconds{30};

}  // namespace

Arena::Arena(const CorePart& core, const Admission& admission, const StoredTournament& stored,
             Instant now)
    : Tournament(core, admission, stored, now),
      table_(stored.results, rulings()),
      openings_(stored.row.openings) {
  for (const SlotResult& game : stored.results) next_slot_ = std::max(next_slot_, game.slot + 1);
}

Refusable<> Arena::admit(const Account& /*account*/, bool is_new, const v1::Accept& /*accept*/,
                         Instant /*now*/) {
  const auto room = check_entrants(row().plan, static_cast<int>(entrants().size()) + 1, limits_);
  if (room || !is_new) return {};
  return refuse(v1::ERROR_CODE_ENTRY_CLOSED, "it is full: " + room.error().reason,
                room.error().details);
}

void Arena::on_adopted(const GameHeader& game) {
  next_slot_ = std::max(next_slot_, game.tournament->number + 1);
}

void Arena::on_result(const FinishedGame& game, Instant /*now*/) {
  if (is_running() && environment_.unix_ms() >= end_unix_ms()) return conclude();
  table_.finish(game.header.ended_with(game.result), rulings());
  for (const Side side : both_sides) {
    const PlayerId player = game.header.seats[side].player;
    store(SheetRow{row().id, *number_of(player), table_.sheet(player), table_.games_finished()});
    // Or else a tab that was left open would give away game after game.
    if (game.walkover && game.result == win_for(other(side)) &&
        attendees().of(player) == v1::ATTENDANCE_PRESENT) {
      set_attendance(player, v1::ATTENDANCE_RESTING);
    }
  }
}

std::vector<PlayerId> Arena::waiting() const {
  std::vector<PlayerId> players;
  for (const Entrant& entrant : entrants()) {
    if (entrant.is_ready() && entrant.games_in_play == 0) players.push_back(entrant.player);
  }
  return players;
}

bool Arena::allows_rematches(Instant now) const {
  const auto is_expected = [now](const Entrant& entrant) {
    return entrant.games_in_play > 0 ||
           (!entrant.is_ready() && now < entrant.idle_since + breather);
  };
  return std::ranges::none_of(entrants(), is_expected) ||
         (stuck_since_ != never && now >= stuck_since_ + patience);
}

Instant Arena::play_on(Instant now) {
  if (environment_.unix_ms() >= end_unix_ms()) {
    conclude();
    return never;
  }
  const Instant end = alarm_for(end_unix_ms(), now);
  std::vector<PlayerId> players = waiting();
  while (players.size() >= 2 && has_room_for_a_game() && next_slot_ < limits_.tournament_games) {
    if (now < next_pairing_) return std::min(end, next_pairing_);
    auto pair = table_.choose(players, left_over_, false);
    if (!pair && allows_rematches(now)) pair = table_.choose(players, left_over_, true);
    if (!pair) {
      stuck_since_ = std::min(stuck_since_, now);
      left_over_ = players;
      return std::min(end, next_pairing_ = now + pairing_interval);
    }
    if (step_is_full()) return now;
    start_game(next_slot_, 1, {*number_of(pair->a), *number_of(pair->b)}, openings_.nth(next_slot_),
               now);
    std::erase_if(players, [&pair](PlayerId each) { return each == pair->a || each == pair->b; });
    stuck_since_ = never;
    if (players.size() >= 2) continue;
    next_pairing_ = now + pairing_interval;
    left_over_ = players;
  }
  stuck_since_ = never;
  return end;
}

}  // namespace inarow::server
