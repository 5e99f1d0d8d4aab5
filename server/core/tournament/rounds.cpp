#include "server/core/tournament/rounds.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <tuple>

#include "server/model/tournament/plan.hpp"

namespace inarow::server {

Refusable<> Rounds::admit(const Account& account, bool is_new, const v1::Accept& /*accept*/,
                          Instant /*now*/) {
  if (!is_new) return {};
  const bool is_swiss = row().plan.format() == v1::FORMAT_SWISS;
  if (!is_open() && !(is_swiss && rulings().admit(account.id()))) {
    return refuse(v1::ERROR_CODE_ENTRY_CLOSED,
                  fmt::format("that tournament has started, and {} is not in it{}", account.name(),
                              is_swiss ? ". An arbiter can admit a late entrant" : ""),
                  {.cause = v1::CAUSE_STARTED});
  }
  if (auto room = check_entrants(row().plan, bracket_.table().entrants + 1, limits_); !room) {
    return refuse(v1::ERROR_CODE_ENTRY_CLOSED, "it is full: " + room.error().reason,
                  room.error().details);
  }
  if (!is_open()) settle_rounds();
  bracket_.add_entrant();
  return {};
}

// The number of rounds is kept from then on, whoever comes late and whatever becomes of the break.
void Rounds::settle_rounds() {
  const v1::TournamentSettings& plan = row().plan;
  const int entrants = bracket_.table().entrants;
  const bool goes_round = plan.format() == v1::FORMAT_ROUND_ROBIN && plan.break_ms() > 0;
  if (plan.rounds() != 0 ||
      (!goes_round && (plan.format() != v1::FORMAT_SWISS || bracket_.table().round() == 0))) {
    return;
  }
  const int rounds = goes_round ? entrants - 1 + entrants % 2 : rounds_of(plan, entrants);
  bracket_.set_rounds(rounds);
  revise([rounds](TournamentRow& row) { row.plan.set_rounds(rounds); });
}

bool Rounds::has_paired(PlayerId player, int round) const {
  const auto number = number_of(player);
  return number && std::ranges::any_of(bracket_.table().pairings, [&](const Pairing& each) {
           return each.round == round && (each.first == number || each.second == number);
         });
}

void Rounds::on_readiness_changed(int entrant) {
  if (bracket_.table().round() > 0) ready_.set_available(entrant, entrants()[entrant].is_ready());
}

void Rounds::on_attendance_changed(int entrant) {
  bracket_.set_withdrawn(entrant,
                         attendees().of(entrants()[entrant].player) == v1::ATTENDANCE_WITHDRAWN);
  find_losers();
}

void Rounds::on_ruling(const RulingRow& ruling) {
  if (ruling.game) bracket_.rule(ruling);
  if (ruling.kind == v1::Ruling::KIND_REMOVE && !is_open() && has_entrant(*ruling.subject))
    bracket_.remove(*number_of(*ruling.subject));
  find_losers();
}

void Rounds::on_result(const FinishedGame& game, Instant /*now*/) {
  const int pairing =
      bracket_.finish(game.header.tournament->number, game.header.as_seated(game.result));
  store(bracket_.row_for(row().id, pairing));
  find_losers();
}

void Rounds::find_losers() {
  if (row().plan.format() != v1::FORMAT_KNOCKOUT) return;
  knocked_out_.clear();
  const Knockout knockout(bracket_.table(), playoffs_of(row().plan), row().state);
  for (const auto& tie : knockout.ties()) {
    const auto& [round, first, second] = tie.pairing;
    if (tie.winner && second) knocked_out_.insert(tie.winner == first ? *second : first);
  }
}

Tournament::Duty Rounds::duty_of(int entrant) const {
  const Crosstable& table = bracket_.table();
  if (table.round() == 0) return {};
  for (const int slot : bracket_.replays()) {
    const BySide<int> players = bracket_.fixture(slot).entrants;
    if (players.a == entrant || players.b == entrant)
      return {v1::Entry::PHASE_READY, players.a + players.b - entrant};
  }
  if (knocked_out_.contains(entrant)) return {v1::Entry::PHASE_KNOCKED_OUT};
  if (rulings().half_byes().contains({entrants()[entrant].player, table.round()}))
    return {v1::Entry::PHASE_HALF_BYE};
  const std::span<const int> own = bracket_.pairings_of(entrant);
  if (own.empty()) return {v1::Entry::PHASE_DONE};
  const auto& [round, first, second] = table.pairings[own.back()];
  if (!second) return {v1::Entry::PHASE_BYE};
  const bool has_more =
      std::ranges::any_of(own, [this](int each) { return bracket_.has_more(each); });
  const bool has_one_opponent = own.size() == 1 || row().plan.format() == v1::FORMAT_KNOCKOUT;
  return {has_more ? v1::Entry::PHASE_READY : v1::Entry::PHASE_DONE,
          has_one_opponent ? std::optional(first + *second - entrant) : std::nullopt};
}

Instant Rounds::play_on(Instant now) {
  if (row().paused) return never;
  if (bracket_.round_is_over() && row().next_round_unix_ms <= environment_.unix_ms())
    after_round(now);
  if (!is_running()) return never;
  if (row().next_round_unix_ms != 0) return alarm_for(row().next_round_unix_ms, now);
  // A round may have nothing but a bye.
  if (bracket_.round_is_over()) return now;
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
  return start_game(slot, fixture.round, fixture.entrants, fixture.opening, now);
}

std::vector<int> Rounds::seeded() const {
  std::vector<int> order(entrants().size());
  std::iota(order.begin(), order.end(), 0);
  // An `inarow match` is seeded in the order given.
  if (!row().organiser) return order;
  std::ranges::stable_sort(order, {}, [this](int number) {
    const Account& account = roster_.account(entrants()[number].player);
    const int seed = attendees().seed_of(account.id());
    return std::tuple(seed == 0, seed, -account.score(settings().rules).rating.value);
  });
  return order;
}

std::set<int> Rounds::absentees() const {
  std::set<int> absent;
  // The pairings of an `inarow match` must not depend on which program starts first.
  if (!row().organiser) return absent;
  for (int number = 0; const Entrant& entrant : entrants()) {
    if (entrant.missed.value_or(!entrant.is_ready())) absent.insert(number);
    ++number;
  }
  return absent;
}

void Rounds::after_round(Instant now) {
  const int round = bracket_.table().round();
  if (round == 0) settle_rounds();
  for (const auto& [player, in_round] : rulings().half_byes()) {
    if (const auto number = number_of(player)) bracket_.give_half_bye(*number, in_round);
  }
  const std::vector<Pairing> next = bracket_.next_pairings(seeded(), absentees());
  if (next.empty()) return conclude();
  const bool has_had_break = row().next_round_unix_ms != 0;
  if (round > 0 && next.front().round > round && row().plan.break_ms() > 0 && !has_had_break) {
    return revise([this](TournamentRow& row) {
      row.next_round_unix_ms = environment_.unix_ms() + row.plan.break_ms();
    });
  }
  quotas_.spend(row().address, Spent::kilobytes,
                stored_size::round + stored_size::pairing * static_cast<double>(next.size()), now);
  store(RoundRow{row().id, bracket_.add(next)});
  find_losers();
  ready_ = due_ = CallList(bracket_);
  for (int number = 0; number < std::ssize(entrants()); ++number) {
    entrants()[number].idle_since = now;
    on_readiness_changed(number);
  }
  has_had_break ? revise([](TournamentRow& row) { row.next_round_unix_ms = 0; }) : announce();
}

Instant Rounds::forfeit_a_no_show(Instant now) {
  Instant soonest = never;
  for (int number = 0; number < std::ssize(entrants()); ++number) {
    const Entrant& entrant = entrants()[number];
    const bool awaited = !entrant.is_ready() && !bracket_.table().has_left(number);
    const Instant due = awaited ? forfeit_time(entrant) : now;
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
