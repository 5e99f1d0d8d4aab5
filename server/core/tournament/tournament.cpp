#include "server/core/tournament/tournament.hpp"

#include <algorithm>

#include "server/model/refusals.hpp"
#include "server/model/tournament/plan.hpp"

namespace inarow::server {

Tournament::Tournament(const CorePart& core, const Admission& admission,
                       const StoredTournament& stored, Instant now)
    : CorePart(core),
      admission_(admission),
      row_(stored.row),
      settings_(*wire::read(row_.plan.game())),
      removed_(stored.removed),
      rulings_(stored.rulings),
      attendees_(core, stored),
      broadcast_(core),
      claim_(quotas_.claim(row_.address, Demand().add(Held::tournaments))) {
  row_.openings = {};
  for (const PlayerId player : stored.entrants) {
    numbers_[player] = static_cast<int>(entrants_.size());
    entrants_.push_back({player, {}, now});
  }
  for (const SlotResult& game : stored.results) {
    for (const Side side : both_sides) find(game.players[side])->missed = game.missed[side];
  }
}

v1::TournamentSummary Tournament::summary(std::optional<PlayerId> viewer) const {
  return summary_of(row_, row_.organiser ? roster_.account(*row_.organiser).name() : "", progress(),
                    viewer && has_arbiter(*viewer));
}

Instant Tournament::alarm_for(std::int64_t unix_ms, Instant now) const {
  return now + std::min<Millis>(Millis{unix_ms - environment_.unix_ms()}, std::chrono::hours{1});
}

void Tournament::announce() {
  ++edition_;
  tell_followers();
}

void Tournament::carry_out(const RulingRow& ruling, Instant now) {
  store(ruling);
  rulings_.add(ruling);
  on_ruling(ruling);
  if (ruling.kind == v1::Ruling::KIND_REMOVE) remove(*ruling.subject, now);
  if (ruling.kind == v1::Ruling::KIND_ADMIT &&
      attendees_.of(*ruling.subject) == v1::ATTENDANCE_ASKING &&
      enrol(roster_.account(*ruling.subject), {}, now)) {
    set_attendance(*ruling.subject, v1::ATTENDANCE_PRESENT);
  }
  // Whoever is called to a game by it has the whole time to come.
  if (ruling.kind == v1::Ruling::KIND_RESUME || ruling.kind == v1::Ruling::KIND_REPLAY) {
    for (Entrant& entrant : entrants_) entrant.idle_since = now;
  }
  revise([&](TournamentRow& row) {
    if (ruling.kind == v1::Ruling::KIND_PAUSE) row.paused = true;
    if (ruling.kind == v1::Ruling::KIND_RESUME) row.paused = false;
    if (ruling.kind == v1::Ruling::KIND_REPLAY) row.next_round_unix_ms = 0;
    if (ruling.kind != v1::Ruling::KIND_BREAK) return;
    if (row.next_round_unix_ms != 0)
      row.next_round_unix_ms += ruling.break_time.count() - row.plan.break_ms();
    row.plan.set_break_ms(wire::write(ruling.break_time));
  });
}

Refusable<> Tournament::start() {
  part_with_the_gone();
  if (entrants_.size() < 2 && !is_arena(row_.plan))
    return too_few_entrants(v1::ERROR_CODE_NOT_ALLOWED);
  if (!is_open()) return {};
  row_.started_unix_ms = environment_.unix_ms();
  set_state(v1::TOURNAMENT_STATE_RUNNING);
  tell_followers();
  return {};
}

Instant Tournament::start_if_due(Instant now) {
  const v1::TournamentSettings& plan = row_.plan;
  if (plan.start_unix_ms() > environment_.unix_ms()) return alarm_for(plan.start_unix_ms(), now);
  const bool is_full = plan.size() != 0 && entrants_.size() >= plan.size();
  // With too few entrants it waits for more.
  if (!row_.paused && (plan.start_unix_ms() != 0 || is_full)) (void)start();
  return never;
}

void Tournament::stop() { set_state(v1::TOURNAMENT_STATE_STOPPED); }

void Tournament::adopt(Table& table, Instant now) {
  table.ladder_seats = ladder_seats(table.session.header());
  on_adopted(table.session.header());
  broadcast_.add_game(table, now);
  for (const Side side : both_sides) ++find(table.player(side))->games_in_play;
}

bool Tournament::on_finished(const FinishedGame& game, Instant now) {
  if (!broadcast_.remove_game(game.header.id)) return false;
  if (row_.state != v1::TOURNAMENT_STATE_FINISHED) on_result(game, now);
  for (const Side side : both_sides) {
    const Seat& seat = game.header.seats[side];
    Entrant& entrant = *find(seat.player);
    --entrant.games_in_play;
    entrant.missed = seat.seek == SeekId::none;
    // A no-show's forfeit does not buy them more time.
    if (seat.seek != SeekId::none) entrant.idle_since = now;
  }
  // Followers take a summary that says that it is over for the last news.
  if (is_running()) tell_followers();
  return true;
}

Instant Tournament::advance(Instant now) {
  step_ = 0;
  part_with_the_gone();
  Instant next = is_open() ? start_if_due(now) : never;
  if (is_running()) {
    for (Entrant& entrant : entrants_) next = std::min(next, look_for(entrant, now));
    next = std::min(next, play_on(now));
  }
  tell_attendees(now);
  return row_.is_over() ? wind_up(now) : next;
}

bool Tournament::has_room_for_a_game() const {
  const std::size_t most = row_.plan.concurrency();
  return !games_.tables.draining() && !row_.paused &&
         (most == 0 || broadcast_.games_in_play() < most);
}

void Tournament::conclude() {
  set_state(v1::TOURNAMENT_STATE_FINISHED);
  if (broadcast_.games_in_play() > 0) tell_of_end();
}

Instant Tournament::wind_up(Instant now) {
  attendees_.dismiss();
  if (!to_void_) {
    to_void_.emplace();
    for (const auto& [id, number] : broadcast_.games_by_id()) {
      if (is_stopped()) to_void_->push_back(id);
    }
  }
  for (; !to_void_->empty(); to_void_->pop_back()) {
    if (step_is_full()) return now;
    Table* const table = games_.tables.find(to_void_->back());
    if (table == nullptr || table->ending || table->session.is_rated_and_under_way()) continue;
    award(*table, {Result::voided, Reason::aborted, EndCause::stopped}, now);
  }
  if (broadcast_.games_in_play() == 0) {
    ended_ = true;
    if (!std::exchange(row_.address, {}).empty()) store(row_);
    tell_of_end();
  }
  for (Entrant& entrant : entrants_) close_waits(entrant);
  return never;
}

void Tournament::award(Table& table, Ending ending, Instant now) {
  step_ += table.weight();
  games_.endings.award(table, ending, now);
  on_finished({table.session.header(), ending.result, true}, now);
}

Table& Tournament::start_game(int slot, int round, BySide<int> players,
                              std::span<const Cell> opening, Instant now) {
  GameHeader header{.settings = settings_,
                    .tournament = {{row_.id, slot, static_cast<int>(opening.size()), round}}};
  for (const Side side : both_sides) {
    header.seats[side] = seat_for(entrants_[players[side]]);
    // A no-show says nothing of anybody's strength.
    if (header.seats[side].seek == SeekId::none) header.settings.rated = false;
  }
  Table& table = games_.referee.start(header, opening, now, ladder_seats(header));
  adopt(table, now);
  for (const Side side : both_sides) {
    if (entrants_[players[side]].stands_by) look_for(entrants_[players[side]], now);
  }
  step_ += table.weight();
  return table;
}

void Tournament::set_state(v1::TournamentState state) {
  row_.state = state;
  ++edition_;
  if (row_.is_over()) {
    row_.paused = false;
    row_.next_round_unix_ms = 0;
    if (broadcast_.games_in_play() == 0) row_.address.clear();
    for (const Entrant& entrant : entrants_) roster_.account(entrant.player).spent_code = row_.code;
  }
  store(row_);
}

void Tournament::tell_of_end() {
  broadcast_.answer_all();
  std::vector<ConnectionId> audience = broadcast_.followers();
  for (const Entrant& entrant : entrants_) {
    const ConnectionId newest = roster_.account(entrant.player).reach(settings(), audience);
    audience.push_back(newest);
  }
  std::ranges::sort(audience);
  audience.erase(std::ranges::unique(audience).begin(), audience.end());
  tell(std::move(audience));
}

void Tournament::tell(std::vector<ConnectionId> audience) {
  if (audience.empty()) return;
  *effects_.send({}, std::move(audience)).mutable_tournament_changed() = summary(std::nullopt);
}

}  // namespace inarow::server
