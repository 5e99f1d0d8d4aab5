#include "server/core/tournament/director.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "common/text/unicode.hpp"
#include "server/core/quota/game_costs.hpp"
#include "server/core/quota/in_turns.hpp"
#include "server/core/tournament/arbitration.hpp"
#include "server/core/tournament/arena.hpp"
#include "server/core/tournament/ladder.hpp"
#include "server/core/tournament/new_tournament.hpp"
#include "server/core/tournament/rounds.hpp"
#include "server/model/tournament/plan.hpp"

namespace inarow::server {
namespace {

/// Far more than can be made while one of them is being committed.
constexpr std::size_t corrections_remembered = 1024;

auto no_such_tournament(const std::string& id) {
  return refuse(v1::ERROR_CODE_NO_SUCH_TOURNAMENT,
                "no unfinished tournament has the id " + in_quotes(id),
                {.cause = v1::CAUSE_TOURNAMENT_OVER});
}

}  // namespace

void Director::restore(const Recovered& recovered, Instant now) {
  for (const StoredTournament& stored : recovered.tournaments) {
    deadlines_.set(stored.row.id, add(stored, now).deadline, now);
  }
  for (const GameRow& game : recovered.games) {
    if (const auto& slot = game.header.tournament) {
      events_.at(slot->id).tournament->adopt(*games_.tables.find(game.header.id), now);
    }
  }
}

Director::Event& Director::add(const StoredTournament& stored, Instant now) {
  const std::int64_t unix_ms = environment_.unix_ms();
  const std::int64_t due =
      std::max(std::min(stored.row.created_unix_ms, unix_ms), stored.row.plan.start_unix_ms());
  const Millis age = std::min(Millis{unix_ms - due}, limits_.invitation_time);
  Event& event = events_[stored.row.id];
  const CorePart& core = *this;
  if (is_ladder(stored.row.plan)) {
    event.tournament = std::make_unique<Ladder>(core, admission_, stored, now);
  } else if (is_arena(stored.row.plan)) {
    event.tournament = std::make_unique<Arena>(core, admission_, stored, now);
  } else {
    event.tournament = std::make_unique<Rounds>(core, admission_, stored, now);
  }
  event.start_by = now + limits_.invitation_time - age;
  if (!stored.row.is_over()) by_code_[stored.row.code] = &event;
  return event;
}

bool Director::needs_precedents(const v1::ClientMessage& request,
                                const std::optional<Precedents>& known) const {
  if (request.has_create_tournament()) {
    const v1::TournamentSettings& plan = request.create_tournament().settings();
    return !known && !(plan.season().empty() && plan.seeded_by().empty());
  }
  const auto event = events_.find(request.arbitrate().tournament_id());
  if (event != events_.end() && !event->second.tournament->row().is_over())
    return !known && !request.arbitrate().ruling().game_id().empty();
  if (!known || !known->tournament) return !known;
  // It may have ended, or been corrected, while the archive was reading.
  return !known->tournament->is_over() ||
         std::ranges::count(corrections_, std::pair(known->tournament->id, known->rulings.size())) >
             0;
}

Refusable<v1::TournamentSummary> Director::create(const Connection& from,
                                                  const v1::CreateTournament& request,
                                                  const Site& site, const Precedents& precedents,
                                                  Instant now) {
  if (request.nonce() == 0) return bad_request("nonce must not be 0");
  const Account& organiser = *from.account;
  std::int64_t own = 0;
  for (const auto& [id, event] : events_) {
    if (event.tournament->row().organiser != organiser.id()) continue;
    if (event.tournament->row().nonce == request.nonce()) {
      return event.tournament->summary(organiser.id());
    }
    ++own;
  }
  if (own >= limits_.tournaments) {
    return refuse(v1::ERROR_CODE_TOO_MANY_TOURNAMENTS,
                  fmt::format("you may have {} unfinished tournaments", limits_.tournaments),
                  {.most = limits_.tournaments});
  }
  const std::string& address = holder_of(from.origin);
  const auto room = quotas_.check(address, Demand().add(Held::tournaments)).and_then([&] {
    return quotas_.check(address, Spent::kilobytes, now);
  });
  if (!room) return tl::unexpected(room.error());
  return draw_up(*this, from, request, site, precedents).map([&](StoredTournament stored) {
    quotas_.spend(address, Spent::kilobytes, stored_size_of(stored), now);
    add(stored, now);
    const Tournament& tournament = wake(stored.row.id, now);
    effects_.writes.emplace_back(std::move(stored.row));
    effects_.writes.insert(effects_.writes.end(), stored.attendance.begin(),
                           stored.attendance.end());
    return tournament.summary(organiser.id());
  });
}

Refusable<Director::Event*> Director::find(const std::string& id) {
  const auto found = events_.find(id);
  if (found == events_.end()) return no_such_tournament(id);
  return &found->second;
}

Refusable<Director::Event*> Director::find_live(const std::string& id) {
  const auto event = find(id);
  return event && (*event)->tournament->row().is_over() ? no_such_tournament(id) : event;
}

Tournament& Director::wake(const std::string& id, Instant now) {
  Event& event = events_.at(id);
  deadlines_.set(id, event.deadline, now);
  return *event.tournament;
}

const Broadcast* Director::broadcast_of(const std::string& id) {
  const auto event = find(id);
  return event ? &(*event)->tournament->broadcast() : nullptr;
}

const Settings* Director::settings_of(const v1::ClientMessage& request) const {
  const auto followed =
      events_.find(request.follow_tournament().tournament_id() + request.attend().tournament_id());
  if (followed != events_.end()) return &followed->second.tournament->settings();
  const auto entered = by_code_.find(ascii_lower(request.accept().code()));
  return entered != by_code_.end() ? &entered->second->tournament->settings() : nullptr;
}

Refusable<> Director::organise(const Connection& from, const v1::ClientMessage& request,
                               Instant now) {
  // Only one of the three is set.
  const std::string id = request.start_tournament().tournament_id() +
                         request.stop_tournament().tournament_id() +
                         request.remove_entrant().tournament_id();
  const auto event = find_live(id);
  if (!event) return tl::unexpected(event.error());
  Tournament& tournament = *(*event)->tournament;
  if (request.has_remove_entrant()) {
    v1::Arbitrate removal;
    removal.set_tournament_id(id);
    removal.mutable_ruling()->set_kind(v1::Ruling::KIND_REMOVE);
    removal.mutable_ruling()->set_name(request.remove_entrant().name());
    return arbitrate(from, removal, {}, now);
  }
  if (request.has_start_tournament()) {
    if (!tournament.has_arbiter(from.account->id())) return not_an_arbiter();
    return tournament.start().map([&] { advance(**event, now); });
  }
  if (tournament.row().organiser != from.account->id())
    return refuse(v1::ERROR_CODE_NOT_ORGANISER, "only the tournament's organiser can do that");
  stop(id, now);
  return {};
}

Refusable<> Director::arbitrate(const Connection& from, const v1::Arbitrate& request,
                                const Precedents& precedents, Instant now) {
  const auto event = find_live(request.tournament_id());
  if (!event && !precedents.tournament) {
    return refuse(v1::ERROR_CODE_NO_SUCH_TOURNAMENT,
                  "there is no tournament " + in_quotes(request.tournament_id()));
  }
  const CorePart& core = *this;
  Arbitration arbitration = event ? Arbitration(core, *(*event)->tournament, precedents.game)
                                  : Arbitration(core, precedents);
  return arbitration.allow(from, request.ruling(), now).map([&](const auto& ruling) {
    if (!ruling) return;
    if (event) {
      (*event)->tournament->carry_out(*ruling, now);
      return advance(**event, now);
    }
    effects_.writes.emplace_back(*ruling);
    corrections_.emplace_back(ruling->tournament, precedents.rulings.size());
    if (corrections_.size() > corrections_remembered) corrections_.pop_front();
  });
}

bool Director::stop(const std::string& id, Instant now) {
  const auto event = find_live(id);
  if (!event) return false;
  (*event)->tournament->stop();
  advance(**event, now);
  return true;
}

int Director::stop_those(const std::function<bool(const TournamentRow&)>& meant, Instant now) {
  std::vector<std::string> theirs;
  for (const auto& [id, event] : events_) {
    if (meant(event.tournament->row())) theirs.push_back(id);
  }
  return static_cast<int>(
      std::ranges::count_if(theirs, [&](const auto& id) { return stop(id, now); }));
}

Refusable<> Director::follow(Connection& from, const std::string& id, std::uint32_t request,
                             Instant now) {
  const auto event = find(id);
  if (!event) return tl::unexpected(event.error());
  Tournament& tournament = *(*event)->tournament;
  std::erase_if(from.following,
                [&](const auto& old) { return old == id || !events_.contains(old); });
  if (std::ssize(from.following) >= limits_.tournaments) {
    return refuse(v1::ERROR_CODE_TOO_MANY_WATCHES,
                  fmt::format("you may follow {} tournaments at once", limits_.tournaments),
                  {.most = limits_.tournaments});
  }
  from.following.push_back(id);
  *effects_.send(from.id).mutable_tournament_changed() = tournament.summary(std::nullopt);
  tournament.broadcast().add_follower(from, request, now);
  return {};
}

void Director::send_more(Connection& follower, Instant now) {
  for (const std::string& id : follower.following) {
    if (const auto event = find(id)) (*event)->tournament->broadcast().send_more(follower, now);
  }
}

void Director::unfollow(Connection& connection, const std::string& id) {
  if (events_.contains(id)) events_.at(id).tournament->broadcast().remove_follower(connection.id);
  std::erase(connection.following, id);
}

void Director::describe(const Abilities& reader, v1::Lobby& lobby) const {
  constexpr std::size_t most_shown = 12;
  std::vector<const Tournament*> shown;
  for (const bool to_enter : {true, false}) {
    for (const auto& [id, event] : std::views::reverse(events_)) {
      const Tournament& tournament = *event.tournament;
      const v1::TournamentSettings& plan = tournament.row().plan;
      if (((tournament.is_open() || is_ladder(plan) || is_arena(plan)) && plan.listed()) ==
              to_enter &&
          (tournament.is_open() || tournament.is_running()) && !plan.hidden() &&
          reader.cover(tournament.settings())) {
        shown.push_back(&tournament);
      }
    }
  }
  put_in_turns(shown,
               [](const Tournament* each) -> std::string_view { return each->row().address; });
  shown.resize(std::min(shown.size(), most_shown));
  for (const Tournament* each : shown) *lobby.add_tournaments() = each->summary(std::nullopt);
}

Refusable<> Director::enter(const Connection& from, const v1::Accept& accept, Instant now) {
  const Account& account = *from.account;
  Event& event = *by_code_.at(ascii_lower(accept.code()));
  auto room = admission_.check_game_limit(account, holder_of(from.origin),
                                          demand_of(event.tournament->settings()), now);
  if (!room) return room;
  return event.tournament->enter(from, accept, now).map([&] {
    std::set<std::string>& ids = waiting_in_[account.id()];
    std::erase_if(ids, [this](const std::string& id) { return !events_.contains(id); });
    ids.insert(event.tournament->row().id);
    advance(event, now);
  });
}

Refusable<> Director::attend(const Connection& from, const v1::Attend& request, Instant now) {
  const auto event = find_live(request.tournament_id());
  if (!event) return tl::unexpected(event.error());
  Tournament& tournament = *(*event)->tournament;
  Account& account = *from.account;
  if (request.attendance() == v1::ATTENDANCE_WITHDRAWN ||
      std::ranges::count(account.tournaments, request.tournament_id()) > 0) {
    return tournament.attend(from, request.attendance(), now).map([&] { advance(**event, now); });
  }
  if (!tournament.knows(account.id()) && ascii_lower(request.code()) != tournament.row().code) {
    if (!from.origin.trusted) account.wrong_codes.spend(limits_.wrong_codes, now);
    return refuse(v1::ERROR_CODE_NO_SUCH_INVITATION,
                  "that tournament is entered by its link or code. Ask its organiser for it");
  }
  // Invitations are other people's doing.
  const auto entered = std::ranges::count_if(account.tournaments, [&](const std::string& id) {
    return events_.at(id).tournament->attendees().of(account.id()) != v1::ATTENDANCE_INVITED;
  });
  if (const std::int64_t most = 2 * limits_.tournaments; entered >= most) {
    return refuse(v1::ERROR_CODE_TOO_MANY_TOURNAMENTS,
                  fmt::format("you may be entered in {} unfinished tournaments", most),
                  {.most = most});
  }
  return tournament.attend(from, request.attendance(), now).map([&] { advance(**event, now); });
}

void Director::welcome(const Connection& connection, v1::Welcome& welcome, Instant now) {
  for (const std::string& id : connection.account->tournaments) {
    Tournament& tournament = wake(id, now);
    tournament.remind(connection.account->id());
    if (connection.may_see(tournament.settings())) welcome.add_tournament_ids(id);
  }
}

bool Director::repeat(const Connection& from, SeekId seek) {
  const auto ids = waiting_in_.find(from.account->id());
  return ids != waiting_in_.end() && std::ranges::any_of(ids->second, [&](const std::string& id) {
           return events_.contains(id) && events_.at(id).tournament->repeat(from, seek);
         });
}

bool Director::withdraw(const Connection& from, std::optional<SeekId> seek, Instant now) {
  // These are not advanced from here, where the player's connection may be half gone.
  for (const std::string& id : from.account->tournaments) wake(id, now);
  const auto ids = waiting_in_.find(from.account->id());
  if (ids == waiting_in_.end()) return false;
  bool found = false;
  for (const std::string& id : ids->second) {
    if (!events_.contains(id) || !events_.at(id).tournament->withdraw(from, seek, now)) continue;
    found = true;
    wake(id, now);
  }
  if (!seek && from.account->connections.size() == 1) waiting_in_.erase(ids);
  return found;
}

void Director::on_finished(const FinishedGame& game, Instant now) {
  for (const Side side : both_sides) {
    const Account& account = roster_.account(game.header.seats[side].player);
    for (const std::string& id : account.tournaments) {
      Tournament& tournament = wake(id, now);
      if (!game.walkover && !game.header.settings.clock.slow())
        tournament.give_breather(account.id(), now);
    }
  }
  if (!game.header.tournament) return;
  const auto event = events_.find(game.header.tournament->id);
  if (event != events_.end() && event->second.tournament->on_finished(game, now))
    wake(event->first, now);
}

void Director::expire(Instant now) {
  while (const auto id = deadlines_.due(now)) advance(events_.at(*id), now);
}

void Director::advance(Event& event, Instant now) {
  Tournament& tournament = *event.tournament;
  Instant next = tournament.advance(now);
  if (tournament.is_unused() && now >= event.start_by) {
    tournament.stop();
    next = tournament.advance(now);
  }
  if (tournament.is_unused()) next = std::min(next, event.start_by);
  if (next <= now) {
    if (event.step_at <= now) {
      event.step_at = last_step_ =
          std::max(last_step_, now) + tournament.last_step() * Endings::pace;
    }
    next = event.step_at;
  }
  const std::string id = tournament.row().id;
  deadlines_.set(id, event.deadline, next);
  if (tournament.row().is_over()) by_code_.erase(tournament.row().code);
  if (tournament.has_ended()) events_.erase(id);
}

}  // namespace inarow::server
