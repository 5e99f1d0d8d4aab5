// The Model's half that speaks for the user; model.cpp has the half that listens to the server.
#include "client/model/model.hpp"
#include "common/protocol/requests.hpp"

namespace inarow::client {

Session& Model::session_for(Side side) {
  return shared_keyboard() && game()->you != side ? second_seat_->session() : session();
}

void Model::act(Session& by, v1::ClientMessage request, const Session::OnReply& on_accepted) {
  ++busy_;
  const bool was_in_play = phase() == Phase::playing;
  const Session::OnReply on_reply = [this, &by, was_in_play,
                                     on_accepted](const Session::Reply& reply) {
    --busy_;
    changed();
    // The second seat's reply can overtake the event on our own connection, which is the one shown.
    // The answer to any request of ours comes after that event, so we stay busy until then.
    if (&by != &session()) act(session(), requests::list_players({.size = 1}));
    if (reply && on_accepted) on_accepted(reply);
    // A request that crossed with the end of the game needs no comment beyond the result.
    const bool crossed = !reply && was_in_play && reply.error().code == v1::ERROR_CODE_GAME_OVER;
    if (!reply && !crossed) give_up(reply.error());
  };
  by.request(std::move(request), on_reply);
}

void Model::move(const Act& what) {
  const GameView& view = *game();
  act(session_for(view.game.actor()), requests::move(view.id, view.revision, what));
}

void Model::resign() { act(session_for(game()->game.actor()), requests::resign(current_)); }
void Model::abort() { act(session_for(game()->game.actor()), requests::abort(current_)); }
void Model::say(const std::string& text) { act(session(), requests::say(current_, text)); }

void Model::offer(v1::OfferKind kind) {
  // At a shared keyboard, a takeback is of the last move, whoever made it.
  const std::vector<Deed> deeds = game()->game.history();
  act(session_for(deeds.empty() ? Side::b : deeds.back().by), requests::offer(current_, kind));
}

void Model::answer(bool accept) {
  if (offer_to_answer()) return act(session(), requests::answer(current_, *game()->offer, accept));
  if (challenges_.empty() || phase() == Phase::playing) {
    return view_.on_refused({v1::ERROR_CODE_NO_SUCH_OFFER, "there is nothing to answer"});
  }
  const std::uint64_t listing = challenges_.back().listing_id();
  if (accept) return find_game(requests::accept_listing(listing));
  act(session(), requests::decline(listing));
}

void Model::stop_waiting() {
  for (const SeekId id : session().seeks()) session().cancel(id);
}

void Model::find_game(v1::ClientMessage request) {
  back_to_lobby();
  session().seek(std::move(request));
}

void Model::next_game() {
  if (tournament_.empty() || phase() == Phase::playing) {
    return view_.on_refused({v1::ERROR_CODE_NOT_ALLOWED, "no game of a tournament is to come now"});
  }
  find_game(requests::accept_code(std::get<goal::Accept>(plan_.goal).code));
}

void Model::watch(const GameId& id) {
  back_to_lobby();
  // Forgotten first, so that a game that we have seen before is told again from its start.
  if (session().game(id) != nullptr && !live_.contains(id)) session().unwatch(id);
  act(session(), requests::watch(id));
}

void Model::back_to_lobby() {
  stop_waiting();
  if (phase() == Phase::watching) session().unwatch(current_);
  if (phase() != Phase::playing) current_.clear();
  changed();
}

void Model::fetch(v1::ClientMessage request,
                  std::function<void(const v1::ServerMessage&)> on_page) {
  act(session(), std::move(request),
      [on_page = std::move(on_page)](const Session::Reply& reply) { on_page(**reply); });
}

}  // namespace inarow::client
