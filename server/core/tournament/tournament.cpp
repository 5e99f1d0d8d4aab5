#include "server/core/tournament/tournament.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "server/core/quota/game_costs.hpp"
#include "server/model/reply.hpp"

namespace inarow::server {

namespace {

constexpr const char* removal = "the organiser has removed you from that tournament";

}  // namespace

Tournament::Tournament(const CorePart& core, const StoredTournament& stored, Instant now)
    : CorePart(core),
      row_(stored.row),
      settings_(*wire::read(row_.plan.game())),
      removed_(stored.removed),
      broadcast_(core),
      claim_(quotas_.claim(row_.address, Demand().add(Held::tournaments))) {
  row_.openings = {};
  for (const PlayerId player : stored.entrants) {
    entrants_.push_back({player, {}, now, stored.attended.contains(player)});
  }
}

v1::TournamentSummary Tournament::summary(std::optional<PlayerId> viewer) const {
  return summary_of(row_, row_.organiser ? roster_.account(*row_.organiser).name() : "", progress(),
                    viewer);
}

Tournament::Entrant* Tournament::find(PlayerId player) {
  const auto found = std::ranges::find(entrants_, player, &Entrant::player);
  return found == entrants_.end() ? nullptr : &*found;
}

std::optional<int> Tournament::number_of(PlayerId player) {
  const Entrant* const entrant = find(player);
  return entrant == nullptr ? std::nullopt
                            : std::optional(static_cast<int>(entrant - entrants_.data()));
}

template <class Change>
void Tournament::change_waits(Entrant& entrant, Change change) {
  int& in_all = roster_.account(entrant.player).tournament_waits;
  in_all -= static_cast<int>(entrant.waits.size());
  change(entrant.waits);
  in_all += static_cast<int>(entrant.waits.size());
  on_waits_changed(static_cast<int>(&entrant - entrants_.data()));
}

Refusable<> Tournament::enter(const Connection& from, const v1::Accept& accept, Instant now) {
  const SeekId seek{accept.seek_id()};
  const Account& account = *from.account;
  if (removed_.contains(account.id()))
    return refuse(v1::ERROR_CODE_ENTRY_CLOSED, removal, {.cause = v1::CAUSE_REMOVED});
  Entrant* entrant = find(account.id());
  if (auto admitted = admit(account, entrant == nullptr, accept, now); !admitted) return admitted;
  const std::string& address = holder_of(from.origin);
  if (entrant == nullptr) {
    quotas_.spend(address, Spent::kilobytes, stored_size::entrant, now);
    store(EntrantRow{row_.id, static_cast<int>(entrants_.size()), account.id()});
    entrant = &entrants_.emplace_back(Entrant{account.id()});
    if (entrants_.size() == row_.plan.size()) set_state(v1::TOURNAMENT_STATE_RUNNING);
    tell_followers();
  }
  roster_.confirm_claim(roster_.account(account.id()));
  change_waits(*entrant, [&](auto& waits) {
    waits.push_back(
        {seek, from.id, from.shared, address, quotas_.claim(address, demand_of(settings_))});
  });
  tell_waiting(from, seek);
  return {};
}

bool Tournament::repeat(const Connection& from, SeekId seek) {
  Entrant* const entrant = find(from.account->id());
  if (entrant == nullptr) return false;
  const auto wait = std::ranges::find(entrant->waits, seek, &Wait::seek);
  if (wait == entrant->waits.end()) return false;
  wait->connection = from.id;
  tell_waiting(from, seek);
  return true;
}

void Tournament::tell_waiting(const Connection& to, SeekId seek) {
  v1::Listing& listing = *effects_.send(to.id).mutable_seek_opened();
  *listing.mutable_owner() = roster_.describe(*to.account, settings_.rules);
  *listing.mutable_settings() = row_.plan.game();
  listing.set_seek_id(static_cast<std::uint64_t>(seek));
  listing.set_tournament_id(row_.id);
  listing.set_ladder(is_ladder(row_.plan));
}

bool Tournament::withdraw(const Connection& from, std::optional<SeekId> seek, Instant now) {
  Entrant* const entrant = find(from.account->id());
  const auto meant = [&](const Wait& wait) {
    return seek ? wait.seek == seek : wait.connection == from.id;
  };
  if (entrant == nullptr || std::ranges::none_of(entrant->waits, meant)) return false;
  change_waits(*entrant, [&meant](auto& waits) { std::erase_if(waits, meant); });
  entrant->idle_since = now;
  return true;
}

Refusable<> Tournament::remove(const Account& player, Instant now) {
  if (removed_.contains(player.id())) return {};
  Entrant* const entrant = find(player.id());
  if (entrant == nullptr) {
    return refuse(v1::ERROR_CODE_NO_SUCH_PLAYER, player.name() + " is not in that tournament");
  }
  removed_.insert(player.id());
  close_waits(*entrant);
  const auto number = static_cast<int>(entrant - entrants_.data());
  store(RemovalRow{row_.id, player.id(), is_open() ? std::optional(number) : std::nullopt});
  if (is_open()) entrants_.erase(entrants_.begin() + number);
  on_removed(number);
  for (const GameId& id : std::vector(player.live_games)) {
    Table& table = *games_.tables.find(id);
    const auto& slot = table.session.header().tournament;
    if (!slot || slot->id != row_.id || table.session.is_rated_and_under_way()) continue;
    award(table, {win_for(other(*table.side_of(&player))), Reason::abandoned, EndCause::removed},
          now);
  }
  tell_followers();
  return {};
}

Refusable<> Tournament::start() {
  if (entrants_.size() < 2) return too_few_entrants(v1::ERROR_CODE_NOT_ALLOWED);
  if (is_open()) set_state(v1::TOURNAMENT_STATE_RUNNING);
  return {};
}

void Tournament::stop() { set_state(v1::TOURNAMENT_STATE_STOPPED); }

void Tournament::adopt(Table& table, Instant now) {
  on_adopted(table.session.header());
  broadcast_.add_game(table, now);
}

bool Tournament::on_finished(const GameHeader& game, Result result, Instant now) {
  if (!broadcast_.remove_game(game.id)) return false;
  on_result(game, result, now);
  // A no-show's forfeit does not buy them more time.
  for (const Side side : both_sides) {
    const Seat& seat = game.seats[side];
    if (seat.seek == SeekId::none) continue;
    Entrant& entrant = *find(seat.player);
    entrant.idle_since = now;
    entrant.attended = true;
  }
  // Followers take a summary that says that it is over for the last news.
  if (is_running()) tell_followers();
  return true;
}

Instant Tournament::advance(Instant now) {
  step_ = 0;
  if (is_open()) return never;
  return is_running() ? play_on(now) : void_games(now);
}

bool Tournament::has_room_for_a_game() const {
  const std::size_t most = row_.plan.concurrency();
  return !games_.tables.draining() && (most == 0 || broadcast_.games_in_play() < most);
}

void Tournament::conclude() {
  set_state(v1::TOURNAMENT_STATE_FINISHED);
  end();
}

Instant Tournament::void_games(Instant now) {
  if (!to_void_) {
    to_void_.emplace();
    for (const auto& [id, number] : broadcast_.games_by_id()) to_void_->push_back(id);
  }
  for (; !to_void_->empty(); to_void_->pop_back()) {
    if (step_is_full()) return now;
    Table* const table = games_.tables.find(to_void_->back());
    if (table == nullptr || table->ending || table->session.is_rated_and_under_way()) continue;
    award(*table, {Result::voided, Reason::aborted, EndCause::stopped}, now);
  }
  if (broadcast_.games_in_play() == 0) end();
  for (Entrant& entrant : entrants_) close_waits(entrant);
  return never;
}

void Tournament::award(Table& table, Ending ending, Instant now) {
  step_ += table.weight();
  games_.endings.award(table, ending, now);
  on_finished(table.session.header(), ending.result, now);
}

Table& Tournament::start_game(int slot, BySide<int> players, std::span<const Cell> opening,
                              Instant now) {
  GameHeader header{.settings = settings_,
                    .tournament = {{row_.id, slot, static_cast<int>(opening.size())}}};
  for (const Side side : both_sides) {
    Entrant& entrant = entrants_[players[side]];
    header.seats[side].player = entrant.player;
    if (entrant.waits.empty()) {
      // A no-show says nothing of anybody's strength, and is stored at the organiser's expense.
      header.settings.rated = false;
      header.seats[side].address = row_.address;
      continue;
    }
    const Wait& met = entrant.waits.front();
    header.seats[side].seek = met.seek;
    header.seats[side].address = met.address;
    change_waits(entrant, [shared = met.shared](auto& waits) {
      waits.erase(waits.begin());
      if (shared) std::erase_if(waits, [](const Wait& wait) { return wait.shared; });
    });
  }
  Table& table = games_.referee.start(std::move(header), opening, now);
  adopt(table, now);
  step_ += table.weight();
  return table;
}

void Tournament::set_state(v1::TournamentState state) {
  row_.state = state;
  if (!is_running() && broadcast_.games_in_play() == 0) row_.address.clear();
  store(row_);
  if (is_running()) return;
  for (const Entrant& entrant : entrants_) roster_.account(entrant.player).spent_code = row_.code;
}

void Tournament::end() {
  ended_ = true;
  if (!std::exchange(row_.address, {}).empty()) store(row_);
  broadcast_.answer_all();
  std::vector<ConnectionId> audience = broadcast_.followers();
  for (const Entrant& entrant : entrants_) {
    const ConnectionId newest = roster_.account(entrant.player).reach(settings(), audience);
    audience.push_back(newest);
  }
  std::ranges::sort(audience);
  audience.erase(std::ranges::unique(audience).begin(), audience.end());
  tell(std::move(audience));
  for (Entrant& entrant : entrants_) close_waits(entrant);
}

void Tournament::close_waits(Entrant& entrant) {
  for (const Wait& wait : entrant.waits) {
    *effects_.send(wait.connection).mutable_seek_closed() =
        is_removed(entrant.player)
            ? seek_closed(wait.seek, v1::CLOSURE_DECLINED, removal, v1::CAUSE_REMOVED)
            : seek_closed(wait.seek, v1::CLOSURE_EXPIRED);
  }
  change_waits(entrant, [](auto& waits) { waits.clear(); });
}

void Tournament::tell(std::vector<ConnectionId> audience) {
  if (audience.empty()) return;
  *effects_.send({}, std::move(audience)).mutable_tournament_changed() = summary(std::nullopt);
}

}  // namespace inarow::server
