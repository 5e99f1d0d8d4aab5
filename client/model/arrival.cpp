// What the Model does on arriving, to reach the goal of its plan.
#include <fmt/format.h>

#include "client/model/model.hpp"
#include "client/model/words.hpp"
#include "common/protocol/requests.hpp"

namespace inarow::client {
namespace {

constexpr Millis watch_interval{200};
constexpr int most_watch_attempts = 50;

}  // namespace

void Model::pursue_goal(const v1::Welcome& welcome) {
  arrived_ = true;
  if (plan_.client.name && welcome.name() != plan_.client.name) {
    view_.on_notice(fmt::format("You are {} here.", welcome.name()));
  }
  if (!plan_.notice.empty()) view_.on_notice(plan_.notice);
  history_.on_arrived(welcome);
  if (tied()) {
    seat_companion("");
  } else if (const auto* seek = std::get_if<goal::Seek>(&plan_.goal)) {
    find_game(requests::seek(seek->settings, seek->opponent));
  } else if (const auto* wanted = std::get_if<goal::Invite>(&plan_.goal)) {
    invite(*wanted, welcome);
  } else if (const auto* accept = std::get_if<goal::Accept>(&plan_.goal)) {
    find_game(requests::accept_code(accept->code));
  } else if (const auto* watched = std::get_if<goal::Watch>(&plan_.goal)) {
    watched->game.empty() ? watch_newest() : watch(watched->game);
  } else {
    goal_met_ = true;
    const std::vector<const GameView*> slow = own_games();
    if (!slow.empty() && (slow.size() == 1 || slow.front()->your_turn())) open(*slow.front());
  }
}

void Model::on_seek_refused(SeekId /*id*/, const Refusal& refusal) {
  expects_game_ = false;
  if (refusal.code == v1::ERROR_CODE_ENTRY_CLOSED) {
    history_.unmark_code(code_);
    if (in_tournament() && contest_->code == code_) contest_->code.clear();
  }
  if (refusal.code != v1::ERROR_CODE_NO_SUCH_INVITATION || code_.empty()) return give_up(refusal);
  history_.unmark_code(code_);
  follow_used_code(code_, refusal);
}

// To a script a used code is a failure, unless its series has games to come.
void Model::follow_used_code(const std::string& code, const Refusal& refusal) {
  ++busy_;
  session().request(requests::look_up(code), [this, refusal](const Session::Reply& reply) {
    --busy_;
    const v1::Invitation found = reply ? (*reply)->invitation() : v1::Invitation();
    const v1::Game& last = found.last_game();
    const auto ending = wire::read(last.ending());
    const bool goes_on = !ending || wire::read(last.series())
                                        .after(ending->result)
                                        .goes_on(static_cast<int>(last.settings().best_of()));
    if (found.has_last_game() && (plan_.attended || goes_on)) return watch(last.id());
    if (found.has_tournament_id() && plan_.attended)
      return look_at_tournament(found.tournament_id());
    const std::string fate = fate_text(found);
    give_up({refusal.code, fate.empty() ? refusal.reason : fate});
  });
}

void Model::invite(const goal::Invite& wanted, const v1::Welcome& welcome) {
  v1::ClientMessage request = requests::invite(wanted.settings, wanted.side);
  // The friend may already hold the code of an invitation from an interrupted run.
  for (const v1::Listing& open : welcome.invitations()) {
    const auto settings = wire::read(open.settings());
    if (settings && settings->pairs_with(wanted.settings) &&
        wire::read(open.side()) == wanted.side) {
      request.mutable_invite()->set_seek_id(open.seek_id());
    } else if (!settings || !settings->clock.slow()) {
      session().cancel(SeekId{open.seek_id()});
    }
  }
  find_game(std::move(request));
}

void Model::watch_newest() {
  fetch(requests::list_live_games({.size = 1}), [this](const v1::ServerMessage& reply) {
    const auto& games = reply.live_game_list().games();
    if (!games.empty()) return watch(games[0].id());
    if (watch_attempts_ == 0) view_.on_notice("Waiting for a public game to start.");
    if (++watch_attempts_ < most_watch_attempts) {
      return watch_timer_.set(EventLoop::now() + watch_interval);
    }
    give_up({v1::ERROR_CODE_NO_SUCH_GAME,
             "no public game is being played there. For a private one, give its id"});
  });
}

void Model::seat_companion(const std::string& code) {
  if (!plan_.companion) return;
  ClientOptions options = plan_.client;
  options.address.code = code;
  second_seat_ = SecondSeat::take(loop_, options, *plan_.companion,
                                  [this](const Refusal& cause) { on_failed(cause); });
}

}  // namespace inarow::client
