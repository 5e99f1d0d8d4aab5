#include "tests/sim/events.hpp"

#include <algorithm>
#include <utility>

#include "common/identity/name.hpp"
#include "tests/sim/world.hpp"

namespace inarow::sim {
namespace {

using namespace server;

const FinishedGameRow* game_in(const Event& event, const GameId& id) {
  const auto found = std::ranges::find_if(
      event.games, [&id](const FinishedGameRow& each) { return each.game.header.id == id; });
  return found == event.games.end() ? nullptr : &*found;
}

RuledGame as_ruled(const FinishedGameRow& row) {
  const GameHeader& game = row.game.header;
  return {game.id,
          game.tournament->number,
          game.tournament->round,
          {game.seats.a.player, game.seats.b.player},
          row.ending.result,
          game.opener};
}

bool has_played_out(const Event& event) {
  const auto meetings = std::ranges::count_if(
      event.pairings, [](const Pairing& each) { return each.second.has_value(); });
  return std::ssize(event.games) ==
         meetings * event.row.plan.games() + std::ssize(event.replayed());
}

std::int64_t seats_in(const Event& event, PlayerId player, int round) {
  return std::ranges::count_if(event.pairings, [&](const Pairing& each) {
    return each.round == round && (event.entrants.at(each.first) == player ||
                                   (each.second && event.entrants.at(*each.second) == player));
  });
}

bool has_left(const Event& event, PlayerId player) {
  return event.removed.contains(player) || event.attendance_of(player) == v1::ATTENDANCE_WITHDRAWN;
}

bool has_ruling(const Event& event, v1::Ruling::Kind kind, PlayerId player) {
  return std::ranges::any_of(event.rulings, [&](const RulingRow& each) {
    return each.kind == kind && each.subject == player;
  });
}

void check_ruled_game(const Event& event, const RulingRow& row) {
  const FinishedGameRow* const game = game_in(event, row.game->id);
  require(game != nullptr && as_ruled(*game) == row.game, "a ruling is on a game that counts");
  require(!event.is(v1::FORMAT_LADDER) && !event.row.plan.has_sprt() &&
              (!event.is(v1::FORMAT_ARENA) || row.kind != v1::Ruling::KIND_REPLAY),
          "a ruling fits its format");
  require(!event.is(v1::FORMAT_KNOCKOUT) || row.game->round == event.round(),
          "a knock-out's earlier rounds stand");
  require(std::ranges::count(event.replayed(), row.game->id) == 0,
          "a game that is replayed counts no more");
}

bool is_a_change(const Event& event, const RulingRow& row) {
  switch (row.kind) {
    case v1::Ruling::KIND_PAUSE: return !event.is_paused();
    case v1::Ruling::KIND_RESUME: return event.is_paused();
    case v1::Ruling::KIND_BREAK: return row.break_time != Millis{event.row.plan.break_ms()};
    case v1::Ruling::KIND_HALF_BYE: return !event.half_byes_of(*row.subject).contains(row.round);
    case v1::Ruling::KIND_RESULT: return row.result != event.counted(*game_in(event, row.game->id));
    case v1::Ruling::KIND_APPOINT: return !event.arbiters().contains(*row.subject);
    case v1::Ruling::KIND_DISMISS: return event.arbiters().contains(*row.subject);
    default: return !row.subject || !has_ruling(event, row.kind, *row.subject);
  }
}

}  // namespace

v1::Attendance Event::attendance_of(PlayerId player) const {
  const auto found = std::ranges::find(attendance, player, &AttendanceRow::player);
  return found == attendance.end() ? v1::ATTENDANCE_UNSPECIFIED : found->attendance;
}

bool Event::is_paused() const {
  return !row.is_over() &&
         std::ranges::count(rulings, v1::Ruling::KIND_PAUSE, &RulingRow::kind) >
             std::ranges::count(rulings, v1::Ruling::KIND_RESUME, &RulingRow::kind);
}

std::set<PlayerId> Event::arbiters() const {
  std::set<PlayerId> all{row.organiser.value()};
  for (const RulingRow& ruling : rulings) {
    if (ruling.kind == v1::Ruling::KIND_APPOINT) all.insert(*ruling.subject);
    if (ruling.kind == v1::Ruling::KIND_DISMISS) all.erase(*ruling.subject);
  }
  return all;
}

std::set<int> Event::half_byes_of(PlayerId player) const {
  std::set<int> rounds;
  for (const RulingRow& ruling : rulings) {
    if (ruling.kind == v1::Ruling::KIND_HALF_BYE && ruling.subject == player)
      rounds.insert(ruling.round);
  }
  return rounds;
}

std::vector<GameId> Event::replayed() const {
  std::vector<GameId> ids;
  for (const RulingRow& ruling : rulings) {
    if (ruling.kind == v1::Ruling::KIND_REPLAY) ids.push_back(ruling.game->id);
  }
  return ids;
}

Result Event::counted(const FinishedGameRow& game) const {
  Result result = game.ending.result;
  for (const RulingRow& ruling : rulings) {
    if (!ruling.game || ruling.game->id != game.game.header.id) continue;
    result = ruling.kind == v1::Ruling::KIND_REPLAY ? Result::voided : ruling.result;
  }
  return result;
}

void Events::store(const TournamentRow& row) {
  const auto [found, is_new] = events_.try_emplace(row.id, Event{{row}});
  Event& event = found->second;
  const TournamentRow before = std::exchange(event.row, row);
  event.row.openings = before.openings;
  const Millis rest{row.plan.break_ms()};
  event.shortest_break = is_new ? rest : std::min(event.shortest_break, rest);
  require(before.is_over() ? row.state == before.state : row.state >= before.state,
          "a tournament never goes back");
  require(row.state != v1::TOURNAMENT_STATE_FINISHED || event.is(v1::FORMAT_ARENA) ||
              row.plan.has_sprt() || has_played_out(event),
          "a tournament finishes after its last game");
}

void Events::store(const EntrantRow& row) {
  Event& event = events_.at(row.tournament);
  require(row.number == std::ssize(event.entrants) &&
              std::ranges::count(event.entrants, row.player) == 0,
          "a player enters once");
  require(!event.removed.contains(row.player), "a removal is for good");
  const bool is_admitted = has_ruling(event, v1::Ruling::KIND_ADMIT, row.player);
  const bool takes_late = event.is(v1::FORMAT_ARENA) || event.is(v1::FORMAT_LADDER) ||
                          (event.is(v1::FORMAT_SWISS) && is_admitted);
  require(event.row.state == v1::TOURNAMENT_STATE_OPEN || (takes_late && !event.row.is_over()),
          "nobody enters late without leave");
  const auto qualifies = [&](const AttendanceRow& each) {
    return each.player == row.player && each.seed > 0 &&
           std::cmp_less_equal(each.seed, event.row.plan.top());
  };
  require(
      event.row.plan.top() == 0 || is_admitted || std::ranges::any_of(event.attendance, qualifies),
      "a final is for those who have qualified");
  event.entrants.push_back(row.player);
}

void Events::store(const DropEntrant& drop) {
  Event& event = events_.at(drop.tournament);
  require(event.row.state == v1::TOURNAMENT_STATE_OPEN,
          "entrants keep their numbers once it has started");
  event.entrants.erase(event.entrants.begin() + drop.number);
}

void Events::store(const RemovalRow& row) {
  Event& event = events_.at(row.tournament);
  require(event.removed.insert(row.player).second &&
              has_ruling(event, v1::Ruling::KIND_REMOVE, row.player),
          "an entrant is removed once, by a ruling");
  event.have_left.insert(row.player);
}

void Events::store(const AttendanceRow& row) {
  Event& event = events_.at(row.tournament);
  std::erase_if(event.attendance, [&row](const auto& each) { return each.player == row.player; });
  if (!row.is_empty()) event.attendance.push_back(row);
  if (row.attendance == v1::ATTENDANCE_WITHDRAWN) event.have_left.insert(row.player);
}

void Events::store(const RulingRow& row) {
  Event& event = events_.at(row.tournament);
  const bool names_arbiter =
      row.kind == v1::Ruling::KIND_APPOINT || row.kind == v1::Ruling::KIND_DISMISS;
  require(names_arbiter ? event.row.organiser == row.by : event.arbiters().contains(row.by),
          "only an arbiter rules");
  require(!event.row.is_over() || row.kind == v1::Ruling::KIND_RESULT,
          "after the end, only a result is corrected");
  if (row.game) check_ruled_game(event, row);
  require(is_a_change(event, row), "a ruling that changes nothing is not recorded");
  require(row.kind != v1::Ruling::KIND_HALF_BYE ||
              (event.is(v1::FORMAT_SWISS) && seats_in(event, *row.subject, row.round) == 0),
          "a half-point bye is for a round without a game");
  event.rulings.push_back(row);
}

void Events::store(const RoundRow& row) {
  Event& event = events_.at(row.tournament);
  const int round = row.pairings.at(0).round;
  require(has_played_out(event) && !event.is_paused(), "a round is paired when the last is over");
  const bool has_playoffs = event.is(v1::FORMAT_KNOCKOUT) && round == event.round();
  require(round == event.round() + 1 || has_playoffs, "a round is paired once");
  const std::vector<Pairing> before = event.pairings;
  std::erase_if(event.pairings, [round](const Pairing& each) { return each.round == round; });
  event.pairings.insert(event.pairings.end(), row.pairings.begin(), row.pairings.end());
  require(event.pairings.size() > before.size() &&
              std::equal(before.begin(), before.end(), event.pairings.begin(),
                         [](const Pairing& one, const Pairing& another) {
                           return one.first == another.first && one.second == another.second;
                         }),
          "pairings are only added");
  if (!event.is(v1::FORMAT_SWISS)) return;
  for (const PlayerId player : event.entrants) {
    const bool sits_out = has_left(event, player) || event.half_byes_of(player).contains(round);
    require(seats_in(event, player, round) == (sits_out ? 0 : 1),
            "a Swiss pairs those who are in it");
  }
}

void Events::store(const TallyRow& row) {
  events_.at(row.tournament).games_tallied = row.games_finished;
}

void Events::store(const SheetRow& row) {
  events_.at(row.tournament).games_tallied = row.games_finished;
}

void Events::store(const VersionRow& row) {
  std::vector<VersionRow>& versions = events_.at(row.tournament).ladder.versions;
  (row.number == std::ssize(versions) ? versions.emplace_back() : versions.at(row.number)) = row;
}

void Events::store(const RivalryRow& row) {
  Event& event = events_.at(row.tournament);
  const auto pair_of = [](const RivalryRow& each) { return std::pair(each.first, each.second); };
  std::vector<RivalryRow>& all = event.ladder.rivalries;
  std::erase_if(all, [&](const RivalryRow& each) { return pair_of(each) == pair_of(row); });
  all.insert(std::ranges::lower_bound(all, pair_of(row), {}, pair_of), row);
  event.games_tallied = event.ladder.games_finished = row.games_finished;
}

void Events::begin(const GameHeader& game) {
  Event& event = events_.at(game.tournament->id);
  ++event.games_in_play;
  require(event.row.state == v1::TOURNAMENT_STATE_RUNNING, "a game starts while its event runs");
  require(!event.is_paused(), "no game starts during a pause");
  require(!event.is(v1::FORMAT_ARENA) ||
              game.started_unix_ms < event.row.started_unix_ms + event.row.plan.duration_ms(),
          "no game starts after an arena's time");
  for (const Side side : both_sides) {
    const Seat& seat = game.seats[side];
    require(
        seat.seek == SeekId::none || (!has_left(event, seat.player) &&
                                      event.attendance_of(seat.player) != v1::ATTENDANCE_RESTING),
        "whoever is resting or has left is seated only to forfeit");
  }
  // This is for the first game of a round, unless a replay has come between.
  const auto is_earlier = [&game](const FinishedGameRow& each) {
    const TournamentSlot& slot = *each.game.header.tournament;
    return slot.round < game.tournament->round && slot.number < first_replay_slot;
  };
  require(
      event.games.empty() || !std::ranges::all_of(event.games, is_earlier) ||
          Millis{game.started_unix_ms - event.games.back().ended_unix_ms} >= event.shortest_break,
      "a round starts after its break");
}

void Events::end(const FinishedGameRow& row) {
  const GameHeader& game = row.game.header;
  Event& event = events_.at(game.tournament->id);
  --event.games_in_play;
  const int slot = game.tournament->number;
  require(std::ranges::none_of(event.games,
                               [slot](const FinishedGameRow& each) {
                                 return each.game.header.tournament->number == slot;
                               }),
          "each game of a tournament is played once");
  if (event.is(v1::FORMAT_ARENA) && event.row.state != v1::TOURNAMENT_STATE_STOPPED &&
      row.ended_unix_ms >= event.row.started_unix_ms + event.row.plan.duration_ms()) {
    return;
  }
  event.games.push_back(row);
  if (event.is(v1::FORMAT_LADDER)) {
    event.ladder.next_slot = std::max(event.ladder.next_slot, slot / 2 * 2 + 2);
  } else {
    event.results.push_back(game.ended_with(row.ending.result));
  }
}

void Events::check_sums() const {
  for (const auto& [id, event] : events_) {
    require(event.games_tallied == std::ssize(event.games),
            "a tournament's game is in the standings from the commit that ends it");
    require(event.row.paused == event.is_paused(), "a pause is stored with its ruling");
  }
}

std::vector<StoredTournament> Events::unfinished() const {
  std::vector<StoredTournament> stored;
  for (const auto& [id, event] : events_) {
    if (!event.row.is_over() || event.games_in_play > 0)
      stored.push_back(static_cast<const StoredTournament&>(event));
  }
  return stored;
}

std::vector<std::string> Events::endless() const {
  std::vector<std::string> ids;
  for (const auto& [id, event] : events_) {
    if (!event.row.is_over() && (event.is(v1::FORMAT_LADDER) || event.row.paused))
      ids.push_back(id);
  }
  return ids;
}

Precedents Events::precedents(const v1::ClientMessage& request) const {
  const v1::TournamentSettings& plan = request.create_tournament().settings();
  Precedents found;
  const auto named = events_.find(request.arbitrate().tournament_id() + plan.seeded_by());
  if (named != events_.end()) {
    const Event& event = named->second;
    found = {event.row, event.rulings, event.round()};
    if (const auto* const game = game_in(event, request.arbitrate().ruling().game_id()))
      found.game = as_ruled(*game);
    for (const PlayerId player : event.entrants) {
      if (!request.has_arbitrate() && !event.removed.contains(player))
        found.order.push_back(player);
    }
  }
  for (const auto& [id, event] : events_) {
    if (plan.season().empty() || folded(event.row.plan.season()) != folded(plan.season())) continue;
    ++found.season_events;
    found.season_arbiters.merge(event.arbiters());
  }
  return found;
}

}  // namespace inarow::sim
