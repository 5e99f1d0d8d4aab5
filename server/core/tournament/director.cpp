#include "server/core/tournament/director.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "common/text/unicode.hpp"
#include "server/core/quota/game_costs.hpp"
#include "server/core/quota/in_turns.hpp"
#include "server/core/tournament/ladder.hpp"
#include "server/core/tournament/rounds.hpp"
#include "server/model/tournament/plan.hpp"

namespace inarow::server {
namespace {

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
  const Millis age = std::clamp(Millis{environment_.unix_ms() - stored.row.created_unix_ms},
                                Millis::zero(), limits_.invitation_time);
  Event& event = events_[stored.row.id];
  const CorePart& core = *this;
  if (is_ladder(stored.row.plan)) {
    event.tournament = std::make_unique<Ladder>(core, stored, now);
  } else {
    event.tournament = std::make_unique<Rounds>(core, stored, now);
  }
  event.start_by = now + limits_.invitation_time - age;
  if (stored.row.state != v1::TOURNAMENT_STATE_STOPPED) by_code_[stored.row.code] = &event;
  return event;
}

Refusable<v1::TournamentSummary> Director::create(const Connection& from,
                                                  const v1::CreateTournament& request,
                                                  const Site& site, Instant now) {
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
  auto plan = checked_plan(request.settings(), limits_);
  if (!plan) return tl::unexpected(plan.error());
  if (auto allowed = site.vet(*plan, organiser); !allowed) return tl::unexpected(allowed.error());
  StoredTournament stored{
      {.id = make_id(environment_),
       .code = make_code(environment_),
       .organiser = organiser.id(),
       .nonce = request.nonce(),
       .state = is_ladder(*plan) ? v1::TOURNAMENT_STATE_RUNNING : v1::TOURNAMENT_STATE_OPEN,
       .created_unix_ms = environment_.unix_ms(),
       .plan = std::move(*plan),
       .openings = openings_of(request.settings()),
       .address = address}};
  const Openings& openings = stored.row.openings;
  quotas_.spend(address, Spent::kilobytes,
                stored_size::tournament + stored_size::move * (openings.size() + openings.moves()),
                now);
  Event& event = add(stored, now);
  deadlines_.set(stored.row.id, event.deadline, event.start_by);
  effects_.writes.emplace_back(std::move(stored.row));
  return event.tournament->summary(organiser.id());
}

Refusable<Director::Event*> Director::find(const std::string& id) {
  const auto found = events_.find(id);
  if (found == events_.end()) return no_such_tournament(id);
  return &found->second;
}

const Broadcast* Director::broadcast_of(const std::string& id) {
  const auto event = find(id);
  return event ? &(*event)->tournament->broadcast() : nullptr;
}

const Settings* Director::settings_of(const v1::ClientMessage& request) const {
  const auto followed = events_.find(request.follow_tournament().tournament_id());
  if (followed != events_.end()) return &followed->second.tournament->settings();
  const auto entered = by_code_.find(ascii_lower(request.accept().code()));
  return entered != by_code_.end() ? &entered->second->tournament->settings() : nullptr;
}

Refusable<> Director::organise(const Account& from, const v1::ClientMessage& request, Instant now) {
  // Only one of the three is set.
  const std::string id = request.start_tournament().tournament_id() +
                         request.stop_tournament().tournament_id() +
                         request.remove_entrant().tournament_id();
  const auto event = find(id);
  if (!event || (*event)->tournament->is_stopped()) return no_such_tournament(id);
  Tournament& tournament = *(*event)->tournament;
  if (tournament.row().organiser != from.id()) {
    return refuse(v1::ERROR_CODE_NOT_ORGANISER, "only the tournament's organiser can do that");
  }
  Refusable<> done;
  if (request.has_stop_tournament()) tournament.stop();
  if (request.has_start_tournament()) done = tournament.start();
  if (request.has_remove_entrant()) {
    done = roster_.player_called(request.remove_entrant().name()).and_then([&](Account* player) {
      return tournament.remove(*player, now);
    });
  }
  return done.map([&] { advance(**event, now); });
}

bool Director::stop(const std::string& id, Instant now) {
  const auto event = find(id);
  if (!event || (*event)->tournament->is_stopped()) return false;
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
      if (((tournament.is_open() || is_ladder(plan)) && plan.listed()) == to_enter &&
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

bool Director::repeat(const Connection& from, SeekId seek) {
  const auto ids = waiting_in_.find(from.account->id());
  return ids != waiting_in_.end() && std::ranges::any_of(ids->second, [&](const std::string& id) {
           return events_.contains(id) && events_.at(id).tournament->repeat(from, seek);
         });
}

bool Director::withdraw(const Connection& from, std::optional<SeekId> seek, Instant now) {
  const auto ids = waiting_in_.find(from.account->id());
  if (ids == waiting_in_.end()) return false;
  bool found = false;
  for (const std::string& id : ids->second) {
    if (!events_.contains(id) || !events_.at(id).tournament->withdraw(from, seek, now)) continue;
    found = true;
    // Not advanced from here, where the player's connection may be half gone.
    deadlines_.set(id, events_.at(id).deadline, now);
  }
  if (!seek && from.account->connections.size() == 1) waiting_in_.erase(ids);
  return found;
}

void Director::on_finished(const GameHeader& game, Result result, Instant now) {
  const auto event = events_.find(game.tournament->id);
  if (event != events_.end() && event->second.tournament->on_finished(game, result, now))
    deadlines_.set(event->first, event->second.deadline, now);
}

void Director::expire(Instant now) {
  while (const auto id = deadlines_.due(now)) advance(events_.at(*id), now);
}

void Director::advance(Event& event, Instant now) {
  Tournament& tournament = *event.tournament;
  if (tournament.is_unused() && now >= event.start_by) tournament.stop();
  Instant next = tournament.is_unused() ? event.start_by : tournament.advance(now);
  if (next <= now) {
    if (event.step_at <= now) {
      event.step_at = last_step_ =
          std::max(last_step_, now) + tournament.last_step() * Endings::pace;
    }
    next = event.step_at;
  }
  const std::string id = tournament.row().id;
  deadlines_.set(id, event.deadline, next);
  if (!tournament.is_open() && !tournament.is_running()) by_code_.erase(tournament.row().code);
  if (tournament.has_ended()) events_.erase(id);
}

}  // namespace inarow::server
