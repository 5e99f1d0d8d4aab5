#include "tests/sim/member.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "common/protocol/requests.hpp"

namespace inarow::sim {

Member::Member(Stage& stage, Session& session, std::string name, Later later)
    : stage_(stage),
      world_(stage.world),
      session_(session),
      name_(std::move(name)),
      later_(std::move(later)) {}

bool Member::act() {
  const std::vector<std::string>& ids = stage_.tournaments;
  const bool is_club = stage_.is_club;
  const auto running =
      std::ranges::count_if(ids, [this](const auto& id) { return !event(id).row.is_over(); });
  const int odds = !is_club ? 25 : running == 0 ? 6 : 120;
  if (!name_.empty() && ids.size() < stage_.most_tournaments && world_.one_in(odds)) {
    organise();
    return true;
  }
  if (ids.empty() || (is_club ? world_.one_in(12) : !world_.one_in(3))) return false;
  const Event& chosen = event(world_.one_in(4) ? ids[world_.below(ids.size())] : ids.back());
  if (name_.empty() || world_.one_in(16)) {
    session_.follow(chosen.row.id, [](const Refusal& /*refusal*/) {});
  } else if (world_.one_in(is_arbiter_of(chosen) ? 2 : 12)) {
    rule(chosen, any_ruling(chosen));
  } else if (world_.one_in(12)) {
    attend(chosen, world_.one_in(2) ? v1::ATTENDANCE_RESTING : v1::ATTENDANCE_WITHDRAWN);
  } else {
    get_ready(chosen);
  }
  return true;
}

void Member::after_a_game_in(const std::string& tournament) {
  if (world_.one_in(4)) return;
  later_(300ms, [this, tournament] {
    if (!event(tournament).row.is_over()) get_ready(event(tournament));
  });
}

bool Member::is_arbiter_of(const Event& event) const {
  return std::ranges::any_of(event.arbiters(), [this](server::PlayerId id) {
    return stage_.disk.player(id).name.text == name_;
  });
}

v1::TournamentSettings Member::any_plan() {
  constexpr std::array formats{v1::FORMAT_MATCH,  v1::FORMAT_ROUND_ROBIN, v1::FORMAT_GAUNTLET,
                               v1::FORMAT_LADDER, v1::FORMAT_SWISS,       v1::FORMAT_SWISS,
                               v1::FORMAT_SWISS,  v1::FORMAT_KNOCKOUT,    v1::FORMAT_KNOCKOUT,
                               v1::FORMAT_ARENA,  v1::FORMAT_ARENA};
  const v1::Format format = formats.at(world_.below(formats.size()));
  Settings game = stage_.menu[world_.below(stage_.menu.size())];
  game.clock.per_move = std::min<Millis>(game.clock.per_move, 24h);
  const Millis unit = game.clock.slow() ? Millis{1h} : 1s;
  v1::TournamentSettings plan;
  *plan.mutable_game() = wire::write(game);
  plan.set_format(format);
  plan.set_listed(world_.one_in(2));
  plan.set_concurrency(world_.one_in(4) ? 1 : 0);
  plan.set_no_show_ms(3000);
  if (world_.one_in(2))
    *plan.add_openings()->add_moves() = wire::write(Game(game.rules).landing(1));
  if (format == v1::FORMAT_LADDER) return plan;

  if (world_.one_in(2)) plan.set_season(world_.one_in(2) ? "Spring" : "SPRING");
  if (!world_.one_in(4)) plan.set_start_unix_ms(world_.unix_ms() + world_.up_to(6 * unit).count());
  if (world_.one_in(3))
    plan.set_size(2 + world_.below(format == v1::FORMAT_MATCH ? 1 : stage_.names.size() - 1));
  if (format == v1::FORMAT_ARENA) {
    plan.set_duration_ms(wire::write(5s + world_.up_to(25s)));
    return plan;
  }
  plan.set_games(1 + world_.below(format == v1::FORMAT_MATCH || !stage_.is_club ? 3 : 2));
  if (format == v1::FORMAT_MATCH && world_.one_in(2)) plan.mutable_sprt()->set_elo1(100);
  if (format != v1::FORMAT_MATCH && format != v1::FORMAT_GAUNTLET && world_.one_in(2))
    plan.set_break_ms(wire::write(world_.up_to(3 * unit)));
  if (format == v1::FORMAT_SWISS) plan.set_rounds(world_.below(5));
  if (format != v1::FORMAT_KNOCKOUT) return plan;

  if (!world_.one_in(4)) plan.set_playoffs(world_.below(2));
  if (!stage_.tournaments.empty()) {
    plan.set_seeded_by(stage_.tournaments[world_.below(stage_.tournaments.size())]);
    if (world_.one_in(2)) plan.set_top(2 + world_.below(3));
  }
  return plan;
}

void Member::organise() {
  const auto request = requests::create_tournament(world_.random_bits() | 1U, any_plan());
  session_.request(request, [this](const Session::Reply& reply) {
    if (!reply) return;
    const std::string id = (*reply)->tournament_created().id();
    require(stage_.disk.events().all().contains(id), "a tournament that was seen is on disk");
    stage_.latest_id = stage_.tournaments.emplace_back(id);
    if (event(id).row.plan.start_unix_ms() == 0)
      later_(8s, [this, id] { ask(requests::start_tournament(id)); });
    if (world_.one_in(4))
      later_(20s, [this, id] { ask(requests::remove_entrant(id, any_name())); });
    if (event(id).is(v1::FORMAT_LADDER) || world_.one_in(6))
      later_(30s, [this, id] { ask(requests::stop_tournament(id)); });
  });
}

// Every third is a bot, and everybody tries the other way now and then.
void Member::get_ready(const Event& event) {
  const bool is_bot = event.is(v1::FORMAT_LADDER) || name_.back() % 3 == 0;
  if (is_bot == world_.one_in(12)) return attend(event, v1::ATTENDANCE_PRESENT);
  if (session_.seeks().size() >= 3) return;
  v1::ClientMessage accept = requests::accept_code(event.row.code);
  if (world_.one_in(8)) accept.mutable_accept()->set_version("the next");
  session_.seek(accept);
}

void Member::attend(const Event& event, v1::Attendance attendance) {
  v1::ClientMessage request;
  request.mutable_attend()->set_tournament_id(event.row.id);
  if (!world_.one_in(4)) request.mutable_attend()->set_code(event.row.code);
  request.mutable_attend()->set_attendance(attendance);
  ask(request);
}

v1::Ruling Member::any_ruling(const Event& event) {
  using Ruling = v1::Ruling;
  Ruling ruling;
  ruling.set_kind(static_cast<Ruling::Kind>(1 + world_.below(Ruling::Kind_MAX)));
  // These two would leave little to be played.
  const bool hinders = ruling.kind() == Ruling::KIND_PAUSE || ruling.kind() == Ruling::KIND_REMOVE;
  if (world_.one_in(hinders || event.row.is_over() ? 2 : 8)) ruling.set_kind(Ruling::KIND_RESULT);
  if (event.is(v1::FORMAT_SWISS) && world_.one_in(6)) ruling.set_kind(Ruling::KIND_HALF_BYE);
  if (!event.games.empty() && world_.one_in(10)) ruling.set_kind(Ruling::KIND_REPLAY);
  ruling.set_name(any_name());
  for (const server::AttendanceRow& row : event.attendance) {
    if (row.attendance != v1::ATTENDANCE_ASKING || world_.one_in(2)) continue;
    ruling.set_kind(Ruling::KIND_ADMIT);
    ruling.set_name(stage_.disk.player(row.player).name.text);
  }
  if (ruling.kind() == Ruling::KIND_APPOINT && event.arbiters().size() > 1 && world_.one_in(2)) {
    ruling.set_kind(Ruling::KIND_DISMISS);
    ruling.set_name(stage_.disk.player(*event.arbiters().rbegin()).name.text);
  }
  ruling.set_round(world_.below(3));
  ruling.set_break_ms(1000 * world_.below(3));
  if (ruling.kind() != Ruling::KIND_RESULT && ruling.kind() != Ruling::KIND_REPLAY) return ruling;
  ruling.set_game_id(event.games.empty() || world_.one_in(8)
                         ? stage_.latest_id
                         : event.games[world_.below(event.games.size())].game.header.id);
  ruling.set_result(static_cast<v1::Result>(1 + world_.below(v1::Result_MAX)));
  return ruling;
}

void Member::rule(const Event& event, const v1::Ruling& ruling) {
  v1::ClientMessage request;
  request.mutable_arbitrate()->set_tournament_id(event.row.id);
  *request.mutable_arbitrate()->mutable_ruling() = ruling;
  ask(request);
  if (world_.one_in(3)) ask(request);
  if (ruling.kind() != v1::Ruling::KIND_PAUSE) return;
  request.mutable_arbitrate()->mutable_ruling()->set_kind(v1::Ruling::KIND_RESUME);
  later_(4s, [this, request] { ask(request); });
}

void Member::ask(const v1::ClientMessage& request) {
  session_.request(request, [this](const Session::Reply& reply) {
    if (!reply) world_.count("refused with " + v1::ErrorCode_Name(reply.error().code));
  });
}

}  // namespace inarow::sim
