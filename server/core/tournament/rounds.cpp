#include "server/core/tournament/rounds.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "server/model/tournament/plan.hpp"

namespace inarow::server {

Refusable<> Rounds::admit(const Account& account, bool is_new, const v1::Accept& /*accept*/,
                          Instant /*now*/) {
  if (!is_new) return {};
  if (!is_open()) {
    return refuse(v1::ERROR_CODE_ENTRY_CLOSED,
                  fmt::format("that tournament has started, and {} is not in it", account.name()),
                  {.cause = v1::CAUSE_STARTED});
  }
  if (auto room = check_entrants(row().plan, bracket_.table().entrants + 1, limits_); !room) {
    return refuse(v1::ERROR_CODE_ENTRY_CLOSED, "it is full: " + room.error().reason,
                  room.error().details);
  }
  bracket_.add_entrant();
  return {};
}

void Rounds::on_waits_changed(int entrant) {
  if (bracket_.table().round() > 0)
    ready_.set_available(entrant, !entrants()[entrant].waits.empty());
}

void Rounds::on_removed(int entrant) {
  is_open() ? bracket_.drop_entrant() : bracket_.remove(entrant);
}

void Rounds::on_result(const GameHeader& game, Result result, Instant /*now*/) {
  const int pairing = bracket_.finish(game.tournament->number, game.as_seated(result));
  store(bracket_.row_for(row().id, pairing));
}

Instant Rounds::play_on(Instant now) {
  if (bracket_.round_is_over() && !begin_round(now)) {
    conclude();
    return never;
  }
  while (has_room_for_a_game()) {
    const auto slot = ready_.next_slot();
    if (!slot) break;
    if (step_is_full()) return now;
    start_slot(*slot, now);
  }
  // A no-show has for as long as the others have games to play.
  return has_room_for_a_game() && broadcast().games_in_play() == 0 ? forfeit_a_no_show(now) : never;
}

Table& Rounds::start_slot(int slot, Instant now) {
  const Bracket::Fixture fixture = bracket_.fixture(slot);
  return start_game(slot, fixture.entrants, fixture.opening, now);
}

std::set<int> Rounds::absentees() const {
  std::set<int> absent;
  // The pairings of an `inarow match` must not depend on which program starts first.
  if (!row().organiser) return absent;
  for (int number = 0; number < std::ssize(entrants()); ++number) {
    if (!entrants()[number].attended && entrants()[number].waits.empty()) absent.insert(number);
  }
  return absent;
}

bool Rounds::begin_round(Instant now) {
  std::vector<Pairing> pairings = bracket_.pair_next_round(absentees());
  if (pairings.empty()) return false;
  quotas_.spend(row().address, Spent::kilobytes,
                stored_size::round + stored_size::pairing * static_cast<double>(pairings.size()),
                now);
  store(RoundRow{row().id, std::move(pairings)});
  ready_ = due_ = CallList(bracket_);
  for (int number = 0; number < std::ssize(entrants()); ++number) {
    entrants()[number].idle_since = now;
    ready_.set_available(number, !entrants()[number].waits.empty());
  }
  tell_followers();
  return true;
}

Instant Rounds::forfeit_a_no_show(Instant now) {
  Instant soonest = never;
  for (int number = 0; number < std::ssize(entrants()); ++number) {
    const Entrant& entrant = entrants()[number];
    const bool awaited = entrant.waits.empty() && !bracket_.table().removed.contains(number);
    const Instant due = awaited ? entrant.idle_since + Millis{row().plan.no_show_ms()} : now;
    due_.set_available(number, due <= now);
    if (due > now) soonest = std::min(soonest, due);
  }
  const auto slot = due_.next_slot();
  if (!slot) return soonest;
  // Nobody asks for this game, so nobody can be refused it. It waits instead.
  if (const auto paid = quotas_.check(row().address, Spent::kilobytes, now); !paid) {
    return now + paid.error().retry_after;
  }
  Table& table = start_slot(*slot, now);
  Ending ending{Result::voided, Reason::abandoned, EndCause::removed};
  for (const Side side : both_sides) {
    const Seat& seat = table.session.header().seats[side];
    if (seat.seek != SeekId::none) {
      ending.result = win_for(side);
    } else if (!is_removed(seat.player)) {
      ending.cause = EndCause::no_show;
    }
  }
  award(table, ending, now);
  return now;
}

}  // namespace inarow::server
