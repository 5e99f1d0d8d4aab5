#include "client/model/slow_games.hpp"

#include "client/model/words.hpp"

namespace inarow::client {

const GameView* SlowGames::next() const {
  const GameView* const now = game_.view();
  const GameView* of_series = nullptr;
  for (const GameView* const view : server_.session().own_games()) {
    if (view == now) continue;
    if (view->your_turn()) return view;
    if (now != nullptr && !now->code.empty() && view->code == now->code) of_series = view;
  }
  return of_series;
}

void SlowGames::on_settled(const GameView& view, bool arrived) {
  if (!game_.in_background(view) || view.ending) return;
  const bool is_new = known_.insert(view.id).second;
  if (!arrived) return;
  const GameView* const last = game_.view();
  // The next game of a slow series starts by itself, and must not hide how the last one ended.
  const bool is_rematch = game_.over() && last->you && !matchmaking_.waiting() &&
                          (!last->series_goes_on() || !server_.plan().attended) &&
                          last->name(other(*last->you)) == view.name(other(*view.you));
  if (is_new && !game_.tied() && (matchmaking_.has_found_game() || is_rematch)) {
    game_.open(view);
  } else if (is_new || view.has_just_become_your_turn()) {
    server_.notice((is_new ? "A game has begun: " : "Your turn: ") + meeting_text(view) + ".");
  }
}

void SlowGames::on_ended(const GameView& view) {
  if (game_.in_background(view))
    server_.notice(meeting_text(view) + ": " + ending_text(past_game(view)));
  known_.erase(view.id);
}

}  // namespace inarow::client
