#include "client/model/rematches.hpp"

#include <fmt/format.h>

#include "client/model/words.hpp"

namespace inarow::client {

const GameView* Rematches::to_answer() const {
  if (game_.tied()) return nullptr;
  for (const GameView* const view : server_.session().rematches()) {
    if (view != game_.view() && offered_by(*view->offer) != view->you) return view;
  }
  return nullptr;
}

void Rematches::answer(const GameId& id, const v1::Offer& offer, bool accept) {
  if (accept) matchmaking_.expect_game();
  server_.request(server_.session(), game_.answer_to(id, offer, accept),
                  [this, accept](const Session::Reply& reply) {
                    if (reply) return;
                    if (accept) matchmaking_.on_seek_failed();
                    server_.presenter().on_refused(reply.error());
                  });
}

bool Rematches::can_withdraw(const GameId& id) const {
  const GameView* const view = server_.session().game(id);
  return view != nullptr && view->ending && view->offer && offered_by(*view->offer) == view->you &&
         !server_.plan().companion;
}

void Rematches::withdraw(const GameId& id) {
  if (can_withdraw(id)) return answer(id, *server_.session().game(id)->offer, false);
  server_.presenter().on_refused({v1::ERROR_CODE_NO_SUCH_OFFER, "that offer is no longer open"});
}

void Rematches::on_reconnected() {
  for (const GameView* const view : server_.session().rematches()) {
    if (view != game_.view()) server_.recall(view->id);
  }
  // A script in a series makes its offer again, and must not take the lost one for a refusal.
  if (game_.over() && game_.view()->you && server_.plan().attended)
    server_.recall(game_.view()->id);
}

void Rematches::on_offer_elsewhere(const GameId& id) {
  if (server_.plan().companion) return;
  server_.recall(id, [this, id] {
    const GameView* const view = server_.session().game(id);
    if (view != nullptr && view != game_.view() && view->you && view->offer) announce(*view);
  });
}

void Rematches::on_offered(const GameView& view) const {
  if (view.ending && game_.in_background(view)) announce(view);
}

void Rematches::on_game_ended() const {
  if (const GameView* const view = to_answer()) announce(*view);
}

void Rematches::announce(const GameView& view) const {
  server_.notice(
      offered_by(*view.offer) == view.you
          ? fmt::format("Your offer of a rematch to {} is still open.", view.name(other(*view.you)))
          : rematch_text(view) + accept_or_decline);
}

}  // namespace inarow::client
