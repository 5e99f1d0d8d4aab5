// The Model as it speaks for the user in a game; in model.cpp it listens to the server.
#include <fmt/format.h>

#include "client/home/kept_games.hpp"
#include "client/model/model.hpp"
#include "common/protocol/requests.hpp"
#include "common/session/to_record.hpp"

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
  offer_in_mind_.reset();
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

void Model::save() {
  const auto file = save_record(snapshot_of(*game()));
  file ? view_.on_notice(fmt::format("Saved as {}.", *file))
       : view_.on_refused({v1::ERROR_CODE_BAD_REQUEST, file.error()});
}

std::optional<v1::Offer> Model::seen_offer() {
  v1::Offer offer = *game()->offer;
  if (std::exchange(offer_in_mind_, offer.kind()).value_or(offer.kind()) == offer.kind())
    return offer;
  view_.on_refused(
      {v1::ERROR_CODE_NO_SUCH_OFFER,
       fmt::format("the offer has changed, and is now of a {}. Answer again if you mean it",
                   offer_name(offer.kind()))});
  return std::nullopt;
}

void Model::answer(const v1::Offer& offer, bool accept) {
  if (offer_to_answer() && game()->offer->id() == offer.id()) {
    offer_in_mind_.reset();
    return act(session(), requests::answer(current_, offer, accept));
  }
  view_.on_refused({v1::ERROR_CODE_NO_SUCH_OFFER,
                    fmt::format("the offer of a {} is no longer open", offer_name(offer.kind()))});
}

void Model::answer(bool accept, std::string_view kind) {
  const auto turn_down = [this](const std::string& reason) {
    view_.on_refused({v1::ERROR_CODE_NO_SUCH_OFFER, reason});
  };
  if (offer_to_answer() && kind != "challenge") {
    const std::string_view open = offer_name(game()->offer->kind());
    if (kind.empty() && challenge_to_answer() && plan_.attended)
      return turn_down(fmt::format("add which you mean: {}, or challenge", open));
    if (!kind.empty() && kind != open)
      return turn_down(fmt::format("the offer is of a {}, not a {}", open, kind));
    const auto offer = kind.empty() && plan_.attended ? seen_offer() : game()->offer;
    if (offer) answer(*offer, accept);
    return;
  }
  if (!challenge_to_answer() || (!kind.empty() && kind != "challenge"))
    return turn_down("there is nothing to answer");
  const std::uint64_t listing = challenges_.back().listing_id();
  if (accept) return find_game(requests::accept_listing(listing));
  act(session(), requests::decline(listing));
}

void Model::next_game() {
  if (in_tournament() && !tied()) return find_game(requests::accept_code(contest_->code));
  if (const GameView* const next = tied() ? nullptr : game_to_go_on_to()) return open(*next);
  view_.on_refused({v1::ERROR_CODE_NOT_ALLOWED, "no other game waits for you, or is to come now"});
}

void Model::watch(const GameId& id) {
  leave_game();
  if (const GameView* const known = session().game(id)) {
    if (known->you && !known->ending) return open(*known);
    // Forgotten first, so that a game that we have seen before is told again from its start.
    session().unwatch(id);
  }
  asked_to_watch_ = id;
  act(session(), requests::watch(id));
}

void Model::leave_game() {
  if (tied()) return;
  if (phase() == Phase::watching) session().unwatch(current_);
  current_.clear();
  offer_in_mind_.reset();
  changed();
}

void Model::fetch(v1::ClientMessage request,
                  std::function<void(const v1::ServerMessage&)> on_page) {
  act(session(), std::move(request),
      [on_page = std::move(on_page)](const Session::Reply& reply) { on_page(**reply); });
}

}  // namespace inarow::client
