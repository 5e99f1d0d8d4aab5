#include "client/model/arrival.hpp"

#include "client/model/words.hpp"
#include "common/protocol/requests.hpp"

namespace inarow::client {

void Arrival::on_online(const v1::Welcome& welcome) {
  welcome_ = welcome;
  if (!done_ && welcome.live_game_ids().empty()) pursue_goal();
}

void Arrival::on_game_settled() {
  const auto has_come = [this](const GameId& id) { return server_.session().game(id) != nullptr; };
  if (!done_ && std::ranges::all_of(welcome_.live_game_ids(), has_come)) pursue_goal();
}

void Arrival::pursue_goal() {
  done_ = true;
  const Plan& plan = server_.plan();
  if (plan.client.name && server_.name() != plan.client.name)
    server_.notice("You are " + server_.name() + " here.");
  if (!plan.notice.empty()) server_.notice(plan.notice);
  for (const v1::Listing& challenge : welcome_.challenges())
    server_.notice(own_challenge_text(challenge) + ".");
  history_.on_arrived(welcome_);
  if (game_.tied()) {
    game_.seat_companion("");
  } else if (const auto* seek = std::get_if<goal::Seek>(&plan.goal)) {
    Settings settings = seek->settings;
    if (seek->any_game) settings.rules = server_.default_game();
    matchmaking_.find_game(requests::seek(settings, seek->opponent));
  } else if (const auto* wanted = std::get_if<goal::Invite>(&plan.goal)) {
    invite(*wanted);
  } else if (const auto* accept = std::get_if<goal::Accept>(&plan.goal)) {
    matchmaking_.find_game(requests::accept_code(accept->code));
  } else if (const auto* watched = std::get_if<goal::Watch>(&plan.goal)) {
    watched->game.empty() ? watch_newest() : game_.watch(watched->game);
  } else {
    server_.meet_goal();
    const std::vector<const GameView*> slow = server_.session().own_games();
    if (!slow.empty() && (slow.size() == 1 || slow.front()->your_turn())) game_.open(*slow.front());
  }
}

void Arrival::invite(const goal::Invite& wanted) {
  v1::ClientMessage request = requests::invite(wanted.settings, wanted.side);
  // The friend may already hold the code of an invitation from an interrupted run.
  for (const v1::Listing& open : welcome_.invitations()) {
    const auto settings = wire::read(open.settings());
    if (settings && settings->pairs_with(wanted.settings) &&
        wire::read(open.side()) == wanted.side) {
      request.mutable_invite()->set_seek_id(open.seek_id());
    } else if (!has_slow_clock(open.settings())) {
      server_.session().cancel(SeekId{open.seek_id()});
    }
  }
  matchmaking_.find_game(std::move(request));
}

void Arrival::watch_newest() {
  constexpr Millis interval{200};
  constexpr int most_attempts = 50;
  server_.request(requests::list_live_games({.size = 1}), [=, this](const auto& reply) {
    const auto& games = reply.live_game_list().games();
    if (!games.empty()) return game_.watch(games[0].id());
    if (watch_attempts_ == 0) server_.notice("Waiting for a public game to start.");
    if (++watch_attempts_ < most_attempts) return watch_timer_.set(EventLoop::now() + interval);
    server_.give_up({v1::ERROR_CODE_NO_SUCH_GAME,
                     "no public game is being played there. For a private one, give its id"});
  });
}

// To a script a used code is a failure, unless its series has games to come.
void Arrival::follow_used_code(const std::string& code, const Refusal& refusal) {
  history_.unmark_code(code);
  server_.request(server_.session(), requests::look_up(code), [this, refusal](const auto& reply) {
    const bool attended = server_.plan().attended;
    const v1::Invitation found = reply ? (*reply)->invitation() : v1::Invitation();
    const v1::Game& last = found.last_game();
    const auto ending = wire::read(last.ending());
    const bool goes_on = !ending || wire::read(last.series())
                                        .after(ending->result)
                                        .goes_on(static_cast<int>(last.settings().best_of()));
    if (found.has_last_game() && (attended || goes_on)) return game_.watch(last.id());
    if (found.has_tournament_id() && attended) return tournament_.look_at(found.tournament_id());
    const std::string fate = fate_text(found);
    server_.give_up({refusal.code, fate.empty() ? refusal.reason : fate});
  });
}

}  // namespace inarow::client
