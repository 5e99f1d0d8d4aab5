#include "server/core/tournament/new_tournament.hpp"

#include <fmt/format.h>

#include <utility>

#include "common/text/unicode.hpp"
#include "server/core/accounts/contacts.hpp"
#include "server/core/tournament/arbitration.hpp"
#include "server/model/tournament/plan.hpp"
#include "server/model/tournament/season.hpp"

namespace inarow::server {
namespace {

Refusable<> check_start(const v1::TournamentSettings& plan, std::int64_t unix_ms) {
  constexpr Millis furthest = std::chrono::days{366};
  const std::int64_t start = plan.start_unix_ms();
  if (start == 0 || (start >= unix_ms && start <= unix_ms + furthest.count())) return {};
  return bad_request(
      start < unix_ms ? "that start is in the past" : "a tournament must start within a year",
      {.cause = v1::CAUSE_START_TIME});
}

Refusable<> check_season(const v1::TournamentSettings& plan, const Account& organiser,
                         const Precedents& precedents) {
  if (precedents.season_events >= most_season_events) {
    return bad_request(fmt::format("a season may have {} events", most_season_events),
                       {.cause = v1::CAUSE_SEASON_FULL, .most = most_season_events});
  }
  if (precedents.season_events == 0 || precedents.season_arbiters.contains(organiser.id()))
    return {};
  return refuse(v1::ERROR_CODE_NOT_ORGANISER,
                fmt::format("only the organisers and arbiters of the season {} can add to it. "
                            "Choose another name, or ask to be made an arbiter",
                            in_quotes(plan.season())),
                {.cause = v1::CAUSE_OTHERS_SEASON});
}

Refusable<> check_seeds(const v1::TournamentSettings& plan, const Account& organiser,
                        const Precedents& precedents) {
  if (plan.seeded_by().empty()) return {};
  const std::optional<TournamentRow>& earlier = precedents.tournament;
  if (!earlier) {
    return refuse(v1::ERROR_CODE_NO_SUCH_TOURNAMENT,
                  "there is no tournament " + in_quotes(plan.seeded_by()));
  }
  if (!earlier->is_over()) {
    return bad_request("the tournament that is to give the seeds is not over",
                       {.cause = v1::CAUSE_NOT_OVER});
  }
  // Or else anybody could send invitations to its players.
  if (plan.top() != 0 && earlier->organiser != organiser.id() &&
      !Rulings(precedents.rulings).arbiters().contains(organiser.id())) {
    return not_an_arbiter();
  }
  return {};
}

}  // namespace

Refusable<StoredTournament> draw_up(const CorePart& core, const Connection& from,
                                    const v1::CreateTournament& request, const Site& site,
                                    const Precedents& precedents) {
  const Account& organiser = *from.account;
  Environment& environment = core.environment_;
  if (request.settings().has_part()) return bad_request("only inarow match plays in parts");
  auto plan = checked_plan(request.settings(), core.limits_);
  if (!plan) return tl::unexpected(plan.error());
  const auto allowed = site.vet(*plan, organiser)
                           .and_then([&] { return check_start(*plan, environment.unix_ms()); })
                           .and_then([&] { return check_season(*plan, organiser, precedents); })
                           .and_then([&] { return check_seeds(*plan, organiser, precedents); });
  if (!allowed) return tl::unexpected(allowed.error());
  StoredTournament stored{
      {.id = make_id(environment),
       .code = make_code(environment),
       .organiser = organiser.id(),
       .nonce = request.nonce(),
       .state = is_ladder(*plan) ? v1::TOURNAMENT_STATE_RUNNING : v1::TOURNAMENT_STATE_OPEN,
       .created_unix_ms = environment.unix_ms(),
       .plan = std::move(*plan),
       .openings = openings_of(request.settings()),
       .address = holder_of(from.origin)}};
  for (int seed = 1; const PlayerId player : precedents.order) {
    const Account& account = core.roster_.account(player);
    if (account.is(AccountKind::deleted)) continue;
    // One who has blocked the organiser is not asked, but may still enter.
    const bool is_invited =
        std::cmp_less_equal(seed, stored.row.plan.top()) && !keep_apart(account, organiser);
    stored.attendance.push_back({stored.row.id, player,
                                 is_invited ? v1::ATTENDANCE_INVITED : v1::ATTENDANCE_UNSPECIFIED,
                                 seed++});
  }
  return stored;
}

double stored_size_of(const StoredTournament& tournament) {
  const TournamentRow& row = tournament.row;
  return stored_size::tournament + static_cast<double>(row.plan.description().size()) / 1000 +
         stored_size::move * (row.openings.size() + row.openings.moves()) +
         stored_size::entrant * static_cast<double>(tournament.attendance.size());
}

}  // namespace inarow::server
