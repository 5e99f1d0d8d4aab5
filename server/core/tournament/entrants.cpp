// A tournament's entrants: how they come and go, and who is ready for a game.

#include <fmt/format.h>

#include <algorithm>

#include "server/core/quota/game_costs.hpp"
#include "server/core/tournament/tournament.hpp"
#include "server/model/refusals.hpp"
#include "server/model/reply.hpp"
#include "server/model/tournament/plan.hpp"

namespace inarow::server {
namespace {

constexpr const char* removal = "an arbiter has removed you from that tournament";

auto entry_closed(std::string reason, RefusalDetails details) {
  return refuse(v1::ERROR_CODE_ENTRY_CLOSED, std::move(reason), std::move(details));
}

}  // namespace

std::optional<int> Tournament::number_of(PlayerId player) const {
  const auto found = numbers_.find(player);
  return found == numbers_.end() ? std::nullopt : std::optional(found->second);
}

Tournament::Entrant* Tournament::find(PlayerId player) {
  const auto number = number_of(player);
  return number ? &entrants_[*number] : nullptr;
}

bool Tournament::knows(PlayerId player) const {
  const int seed = attendees_.seed_of(player);
  return row_.plan.listed() || has_arbiter(player) || has_entrant(player) ||
         rulings_.admit(player) || attendees_.of(player) != v1::ATTENDANCE_UNSPECIFIED ||
         (seed > 0 && std::cmp_less_equal(seed, row_.plan.top()));
}

Refusable<Tournament::Entrant*> Tournament::enrol(const Account& account, const v1::Accept& accept,
                                                  Instant now) {
  const PlayerId player = account.id();
  const v1::TournamentSettings& plan = row_.plan;
  if (is_removed(player)) return entry_closed(removal, {.cause = v1::CAUSE_REMOVED});
  const bool is_new = !has_entrant(player);
  if (is_new && !rulings_.admit(player)) {
    const int seed = attendees_.seed_of(player);
    if (plan.top() != 0 && (seed == 0 || std::cmp_greater(seed, plan.top()))) {
      return entry_closed(fmt::format("it is for the top {} of an earlier tournament", plan.top()),
                          {.cause = v1::CAUSE_NOT_QUALIFIED, .most = plan.top()});
    }
    if (plan.size() != 0 && entrants_.size() >= plan.size() && (is_open() || is_arena(plan))) {
      return entry_closed(fmt::format("it is full: it has its {} entrants", plan.size()),
                          {.cause = v1::CAUSE_TOO_MANY_ENTRANTS, .most = plan.size()});
    }
  }
  if (auto admitted = admit(account, is_new, accept, now); !admitted)
    return tl::unexpected(admitted.error());
  if (is_new) {
    quotas_.spend(address_of(account), Spent::kilobytes, stored_size::entrant, now);
    store(EntrantRow{row_.id, numbers_[player] = static_cast<int>(entrants_.size()), player});
    entrants_.push_back({player});
    tell_followers();
  }
  return find(player);
}

Refusable<> Tournament::enter(const Connection& from, const v1::Accept& accept, Instant now) {
  const SeekId seek{accept.seek_id()};
  const PlayerId player = from.account->id();
  if (accept.unable() && !is_ladder(row_.plan)) return only_a_ladder_lists_the_unable();
  return enrol(*from.account, accept, now).map([&](Entrant* entrant) {
    roster_.confirm_claim(roster_.account(player));
    if (accept.unable()) return;
    if (attendees_.of(player) != v1::ATTENDANCE_UNSPECIFIED)
      set_attendance(player, v1::ATTENDANCE_PRESENT);
    const std::string& address = holder_of(from.origin);
    change_waits(*entrant, [&](auto& waits) {
      waits.push_back(
          {seek, from.id, from.shared, address, quotas_.claim(address, demand_of(settings_))});
    });
    tell_waiting(from, seek);
  });
}

Refusable<> Tournament::attend(const Connection& from, v1::Attendance attendance, Instant now) {
  const Account& account = *from.account;
  const PlayerId player = account.id();
  if (is_ladder(row_.plan)) return not_in_this_format("a ladder is entered with an accept");
  if (attendance < v1::ATTENDANCE_PRESENT || attendance > v1::ATTENDANCE_WITHDRAWN)
    return bad_request("say whether you are present, resting or withdrawn");
  remind(player);
  if (attendance == v1::ATTENDANCE_WITHDRAWN && (is_open() || !has_entrant(player))) {
    leave_list(player);
    if (attendees_.of(player) == v1::ATTENDANCE_UNSPECIFIED) return {};
    attendees_.set(player, attendance);
    tell_attendees(now);
    attendees_.set(player, v1::ATTENDANCE_UNSPECIFIED);
    tell_followers();
    return {};
  }
  if (!has_entrant(player)) {
    if (auto paid = quotas_.check(address_of(account), Spent::kilobytes, now); !paid) return paid;
  }
  const auto entrant = enrol(account, {}, now);
  if (!entrant) {
    const bool may_ask = entrant.error().details.cause == v1::CAUSE_STARTED &&
                         row_.plan.format() == v1::FORMAT_SWISS;
    return may_ask ? apply(account, now) : tl::unexpected(entrant.error());
  }
  roster_.confirm_claim(roster_.account(player));
  (*entrant)->back_at = now;
  set_attendance(player, attendance);
  return {};
}

Refusable<> Tournament::apply(const Account& account, Instant now) {
  if (attendees_.of(account.id()) == v1::ATTENDANCE_ASKING) return {};
  if (attendees_.count(v1::ATTENDANCE_ASKING) + std::ssize(entrants_) >= limits_.entrants) {
    return entry_closed("it is full",
                        {.cause = v1::CAUSE_TOO_MANY_ENTRANTS, .most = limits_.entrants});
  }
  quotas_.spend(address_of(account), Spent::kilobytes, stored_size::entrant, now);
  set_attendance(account.id(), v1::ATTENDANCE_ASKING);
  return {};
}

void Tournament::set_attendance(PlayerId player, v1::Attendance attendance) {
  if (attendees_.of(player) == attendance) return;
  attendees_.set(player, attendance);
  if (const auto number = number_of(player)) {
    if (attendance != v1::ATTENDANCE_PRESENT) close_waits(entrants_[*number]);
    on_attendance_changed(*number);
  }
  tell_followers();
}

void Tournament::leave_list(PlayerId player) {
  const auto number = number_of(player);
  if (!number) return;
  close_waits(entrants_[*number]);
  store(DropEntrant{row_.id, *number});
  entrants_.erase(entrants_.begin() + *number);
  numbers_.erase(player);
  for (auto& [other, theirs] : numbers_) theirs -= theirs > *number ? 1 : 0;
  on_dropped();
  tell_followers();
}

void Tournament::part_with_the_gone() {
  if (row_.is_over() || !row_.organiser || is_ladder(row_.plan)) return;
  for (std::size_t number = entrants_.size(); number-- > 0;) {
    const Account& account = roster_.account(entrants_[number].player);
    const std::int64_t until = account.row.banned_until_unix_ms;
    const bool is_barred = account.row.ban && (until == 0 || until > row_.plan.start_unix_ms());
    if (!account.is(AccountKind::deleted) && !(is_barred && is_open())) continue;
    if (is_open()) leave_list(account.id());
    set_attendance(account.id(), is_open() ? v1::ATTENDANCE_UNSPECIFIED : v1::ATTENDANCE_WITHDRAWN);
  }
}

// `advance` forfeits the games that they had yet to play.
void Tournament::remove(PlayerId player, Instant now) {
  removed_.insert(player);
  store(RemovalRow{row_.id, player});
  if (is_open()) return leave_list(player);
  if (Entrant* const entrant = find(player)) close_waits(*entrant);
  const Account& account = roster_.account(player);
  for (const GameId& id : std::vector(account.live_games)) {
    Table& table = *games_.tables.find(id);
    const auto& slot = table.session.header().tournament;
    if (!slot || slot->id != row_.id || table.session.is_rated_and_under_way()) continue;
    award(table,
          {win_for(other(table.side_of(&account).value())), Reason::abandoned, EndCause::removed},
          now);
  }
}

void Tournament::change_waits(Entrant& entrant,
                              const std::function<void(std::vector<Wait>&)>& change) {
  int& in_all = roster_.account(entrant.player).tournament_waits;
  in_all -= static_cast<int>(entrant.waits.size());
  change(entrant.waits);
  in_all += static_cast<int>(entrant.waits.size());
  on_readiness_changed(static_cast<int>(&entrant - entrants_.data()));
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

void Tournament::close_waits(Entrant& entrant) {
  for (const Wait& wait : entrant.waits) {
    *effects_.send(wait.connection).mutable_seek_closed() =
        is_removed(entrant.player)
            ? seek_closed(wait.seek, v1::CLOSURE_DECLINED, removal, v1::CAUSE_REMOVED)
            : seek_closed(wait.seek, v1::CLOSURE_EXPIRED);
  }
  change_waits(entrant, [](auto& waits) { waits.clear(); });
}

// Whoever is away from a slow tournament plays at the organiser's expense.
const std::string& Tournament::address_of(const Account& account) const {
  return account.online() ? holder_of(account.origin) : row_.address;
}

Seat Tournament::seat_for(Entrant& entrant) {
  if (!entrant.is_ready()) return {entrant.player, SeekId::none, row_.address};
  if (entrant.waits.empty()) {
    // A seat without a seek is a no-show's, so one is made up.
    return {entrant.player, SeekId{environment_.random_bits() | 1U},
            address_of(roster_.account(entrant.player))};
  }
  const Wait& met = entrant.waits.front();
  Seat seat{entrant.player, met.seek, met.address};
  change_waits(entrant, [shared = met.shared](auto& waits) {
    waits.erase(waits.begin());
    if (shared) std::erase_if(waits, [](const Wait& wait) { return wait.shared; });
  });
  return seat;
}

void Tournament::give_breather(PlayerId player, Instant now) {
  if (Entrant* const entrant = find(player)) entrant->back_at = now + breather;
}

Instant Tournament::look_for(Entrant& entrant, Instant now) {
  const Account& account = roster_.account(entrant.player);
  const v1::Attendance attendance = attendees_.of(entrant.player);
  const bool is_slow = settings_.clock.slow() && row_.organiser && !is_ladder(row_.plan);
  Instant next = never;
  bool stands_by =
      !is_removed(entrant.player) && (attendance == v1::ATTENDANCE_PRESENT ||
                                      (is_slow && attendance == v1::ATTENDANCE_UNSPECIFIED));
  if (stands_by && is_slow) {
    stands_by = !account.row.ban && !account.is(AccountKind::deleted);
  } else if (stands_by) {
    if (entrant.back_at > now) next = entrant.back_at;
    stands_by = entrant.back_at <= now && account.can_be_called_to(settings_) &&
                std::ranges::all_of(account.live_games, [this](const GameId& id) {
                  return games_.tables.find(id)->session.slow();
                });
  }
  if (stands_by &&
      !admission_.check_game_limit(account, address_of(account), demand_of(settings_), now)) {
    stands_by = false;
    next = now + std::chrono::minutes{1};
  }
  if (std::exchange(entrant.stands_by, stands_by) == stands_by) return next;
  if (!stands_by) entrant.idle_since = now;
  on_readiness_changed(static_cast<int>(&entrant - entrants_.data()));
  return next;
}

Instant Tournament::forfeit_time(const Entrant& entrant) const {
  // Or else one short game after another, each with its breather, would hold up the round for ever.
  const Instant due = entrant.idle_since + Millis{row_.plan.no_show_ms()};
  return std::clamp(entrant.back_at, due, due + breather);
}

Attendees::News Tournament::news_for(PlayerId player, Instant now) const {
  Attendees::News news{.edition = edition_};
  const auto number = number_of(player);
  if (is_removed(player)) news.phase = v1::Entry::PHASE_REMOVED;
  if (is_removed(player) || !number || !is_running()) return news;
  const Entrant& entrant = entrants_[*number];
  const Duty duty = duty_of(*number);
  if (duty.opponent) news.opponent = entrants_[*duty.opponent].player;
  if (entrant.back_at > now && attendees_.of(player) == v1::ATTENDANCE_PRESENT)
    news.ready_at = entrant.back_at;
  if (entrant.games_in_play > 0) {
    news.phase = v1::Entry::PHASE_PLAYING;
  } else if (attendees_.of(player) != v1::ATTENDANCE_WITHDRAWN) {
    news.phase = duty.phase;
  }
  if (news.phase != v1::Entry::PHASE_READY) return news;
  if (!entrant.is_ready()) news.phase = v1::Entry::PHASE_AWAITED;
  const Entrant& awaited =
      entrant.is_ready() ? entrants_[duty.opponent.value_or(*number)] : entrant;
  if (!awaited.is_ready() && !row_.paused && !is_arena(row_.plan))
    news.forfeit_at = forfeit_time(awaited);
  return news;
}

void Tournament::tell_attendees(Instant now) {
  attendees_.tell([&](PlayerId player) { return news_for(player, now); }, summary(std::nullopt),
                  settings_, now);
}

}  // namespace inarow::server
