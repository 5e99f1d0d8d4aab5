#include "server/core/tournament/director.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "common/text/unicode.hpp"
#include "server/core/tournament/ladder.hpp"
#include "server/core/tournament/rounds.hpp"
#include "server/model/tournament/plan.hpp"

namespace inarow::server {

void Director::restore(const Recovered& recovered, Instant now) {
  for (const StoredTournament& stored : recovered.tournaments) {
    deadlines_.set(stored.row.id, add(stored, now).deadline, now);
  }
  for (const GameRow& game : recovered.games) {
    if (const auto& slot = game.header.tournament) {
      held_.at(slot->id).tournament->adopt(*tables_.find(game.header.id), now);
    }
  }
}

Director::Held& Director::add(const StoredTournament& stored, Instant now) {
  const Millis age = std::clamp(Millis{environment_.unix_ms() - stored.row.created_unix_ms},
                                Millis::zero(), limits_.invitation_time);
  Held& held = held_[stored.row.id];
  if (is_ladder(stored.row.plan)) {
    held.tournament = std::make_unique<Ladder>(stored, roster_, tables_, effects_, now);
  } else {
    held.tournament = std::make_unique<Rounds>(stored, roster_, tables_, effects_, now);
  }
  held.start_by = now + limits_.invitation_time - age;
  if (stored.row.state != v1::TOURNAMENT_STATE_STOPPED) by_code_[stored.row.code] = &held;
  return held;
}

Refusable<v1::TournamentSummary> Director::create(const Connection& from,
                                                  const v1::CreateTournament& request,
                                                  Instant now) {
  if (request.nonce() == 0) return refuse(v1::ERROR_CODE_BAD_REQUEST, "nonce must not be 0");
  const Account& organiser = *from.account;
  std::int64_t own = 0;
  std::int64_t from_there = 0;
  for (const auto& [id, held] : held_) {
    if (held.address == from.origin.address) ++from_there;
    if (held.tournament->row().organiser != organiser.id()) continue;
    if (held.tournament->row().nonce == request.nonce()) {
      return held.tournament->summary(organiser.id());
    }
    ++own;
  }
  if (own >= limits_.tournaments) {
    return refuse(v1::ERROR_CODE_TOO_MANY_TOURNAMENTS,
                  fmt::format("you may have {} unfinished tournaments", limits_.tournaments));
  }
  if (from_there >= limits_.tournaments_per_address && !from.origin.trusted) {
    return refuse(v1::ERROR_CODE_TOO_MANY_TOURNAMENTS,
                  fmt::format("your address may have {} unfinished tournaments",
                              limits_.tournaments_per_address));
  }
  if (std::ssize(held_) >= limits_.tournaments_in_all) {
    return refuse(v1::ERROR_CODE_SERVER_FULL, "this server takes no more tournaments for now");
  }
  auto plan = checked_plan(request.settings(), limits_);
  if (!plan) return tl::unexpected(plan.error());
  StoredTournament stored{
      {.id = make_id(environment_),
       .code = make_code(environment_),
       .organiser = organiser.id(),
       .nonce = request.nonce(),
       .state = is_ladder(*plan) ? v1::TOURNAMENT_STATE_RUNNING : v1::TOURNAMENT_STATE_OPEN,
       .created_unix_ms = environment_.unix_ms(),
       .plan = std::move(*plan),
       .openings = openings_of(request.settings())}};
  Held& held = add(stored, now);
  held.address = from.origin.address;
  deadlines_.set(stored.row.id, held.deadline, held.start_by);
  effects_.writes.emplace_back(std::move(stored.row));
  return held.tournament->summary(organiser.id());
}

Refusable<Director::Held*> Director::find(const std::string& id) {
  const auto found = held_.find(id);
  if (found != held_.end() &&
      found->second.tournament->row().state != v1::TOURNAMENT_STATE_STOPPED) {
    return &found->second;
  }
  return refuse(v1::ERROR_CODE_NO_SUCH_TOURNAMENT,
                "no unfinished tournament has the id " + in_quotes(id));
}

const Broadcast* Director::broadcast_of(const std::string& id) {
  const auto held = find(id);
  return held ? &(*held)->tournament->broadcast() : nullptr;
}

Refusable<Director::Held*> Director::find_own(const Connection& from, const std::string& id) {
  auto held = find(id);
  if (!held || (*held)->tournament->row().organiser == from.account->id()) return held;
  return refuse(v1::ERROR_CODE_NOT_ORGANISER, "only the tournament's organiser can do that");
}

Refusable<> Director::handle(Connection& from, const v1::StartTournament& request, Instant now) {
  return find_own(from, request.tournament_id()).and_then([&](Held* held) {
    return held->tournament->start().map([&] { advance(*held, now); });
  });
}

Refusable<> Director::handle(Connection& from, const v1::StopTournament& request, Instant now) {
  return find_own(from, request.tournament_id()).map([&](Held* /*held*/) {
    stop(request.tournament_id(), now);
  });
}

Refusable<> Director::handle(Connection& from, const v1::RemoveEntrant& request, Instant now) {
  return find_own(from, request.tournament_id()).and_then([&](Held* held) -> Refusable<> {
    const auto name = Name::parse(request.name());
    if (!name) return refuse(v1::ERROR_CODE_BAD_NAME, name.error());
    const Account* const player = roster_.find(*name);
    if (player == nullptr) {
      return refuse(v1::ERROR_CODE_NO_SUCH_PLAYER, "nobody here is called " + name->text);
    }
    return held->tournament->remove(*player, now).map([&] { advance(*held, now); });
  });
}

bool Director::stop(const std::string& id, Instant now) {
  const auto held = find(id);
  if (!held) return false;
  (*held)->tournament->stop();
  advance(**held, now);
  return true;
}

void Director::stop_those_of(PlayerId organiser, Instant now) {
  std::vector<std::string> theirs;
  for (const auto& [id, held] : held_) {
    if (held.tournament->row().organiser == organiser) theirs.push_back(id);
  }
  for (const std::string& id : theirs) stop(id, now);
}

Refusable<> Director::follow(Connection& from, const std::string& id, std::uint32_t request,
                             Instant now) {
  const auto held = find(id);
  if (!held) return tl::unexpected(held.error());
  Tournament& tournament = *(*held)->tournament;
  if (!from.abilities.cover(tournament.settings())) return newer_client_needed();
  std::erase_if(from.following, [&](const auto& old) { return old == id || !held_.contains(old); });
  if (std::ssize(from.following) >= limits_.tournaments) {
    return refuse(v1::ERROR_CODE_TOO_MANY_WATCHES,
                  fmt::format("you may follow {} tournaments at once", limits_.tournaments));
  }
  from.following.push_back(id);
  *effects_.send(from.id).mutable_tournament_changed() = tournament.summary(std::nullopt);
  tournament.broadcast().add_follower(from, request, now);
  return {};
}

void Director::send_more(Connection& follower, Instant now) {
  for (const std::string& id : follower.following) {
    if (const auto held = find(id)) (*held)->tournament->broadcast().send_more(follower, now);
  }
}

void Director::unfollow(Connection& connection, const std::string& id) {
  if (held_.contains(id)) held_.at(id).tournament->broadcast().remove_follower(connection.id);
  std::erase(connection.following, id);
}

void Director::describe(const Abilities& abilities, v1::Lobby& lobby) const {
  constexpr int most_shown = 12;
  for (const bool to_enter : {true, false}) {
    for (auto at = held_.rbegin(); at != held_.rend() && lobby.tournaments_size() < most_shown;
         ++at) {
      const Tournament& tournament = *at->second.tournament;
      const v1::TournamentSettings& plan = tournament.row().plan;
      if (((tournament.is_open() || is_ladder(plan)) && plan.listed()) == to_enter &&
          (tournament.is_open() || tournament.is_running()) &&
          abilities.cover(tournament.settings())) {
        *lobby.add_tournaments() = tournament.summary(std::nullopt);
      }
    }
  }
}

Refusable<> Director::enter(const Connection& from, const v1::Accept& accept, Instant now) {
  const Account& account = *from.account;
  Held& held = *by_code_.at(ascii_lower(accept.code()));
  if (!from.abilities.cover(held.tournament->settings())) return newer_client_needed();
  if (auto room = lobby_.check_game_limit(account); !room) return room;
  return held.tournament->enter(from, accept, limits_).map([&] {
    std::set<std::string>& ids = waiting_in_[account.id()];
    std::erase_if(ids, [this](const std::string& id) { return !held_.contains(id); });
    ids.insert(held.tournament->row().id);
    advance(held, now);
  });
}

bool Director::repeat(const Connection& from, SeekId seek) {
  const auto ids = waiting_in_.find(from.account->id());
  return ids != waiting_in_.end() && std::ranges::any_of(ids->second, [&](const std::string& id) {
           return held_.contains(id) && held_.at(id).tournament->repeat(from, seek);
         });
}

bool Director::withdraw(const Connection& from, std::optional<SeekId> seek, Instant now) {
  const auto ids = waiting_in_.find(from.account->id());
  if (ids == waiting_in_.end()) return false;
  bool found = false;
  for (const std::string& id : ids->second) {
    if (!held_.contains(id) || !held_.at(id).tournament->withdraw(from, seek, now)) continue;
    found = true;
    // Not advanced from here, where the player's connection may be half gone.
    deadlines_.set(id, held_.at(id).deadline, now);
  }
  if (!seek && from.account->devices.size() == 1) waiting_in_.erase(ids);
  return found;
}

void Director::expire(Instant now) {
  // All of them first: a tournament must not take a game that is over for one in play.
  for (const auto& [game, result] : tables_.take_tournament_results()) {
    const auto held = held_.find(game.tournament->id);
    if (held == held_.end() || !held->second.tournament->on_finished(game, result, now)) continue;
    deadlines_.set(held->first, held->second.deadline, now);
  }
  while (const auto id = deadlines_.due(now)) advance(held_.at(*id), now);
}

void Director::advance(Held& held, Instant now) {
  Tournament& tournament = *held.tournament;
  if (tournament.is_unused() && now >= held.start_by) tournament.stop();
  Instant next = tournament.is_unused() ? held.start_by : tournament.advance(now);
  if (next <= now) {
    if (held.step_at <= now) {
      held.step_at = last_step_ = std::max(last_step_, now) + tournament.last_step() * Tables::pace;
    }
    next = held.step_at;
  }
  const std::string id = tournament.row().id;
  deadlines_.set(id, held.deadline, next);
  if (!tournament.is_open() && !tournament.is_running()) by_code_.erase(tournament.row().code);
  if (tournament.has_ended()) held_.erase(id);
}

}  // namespace inarow::server
