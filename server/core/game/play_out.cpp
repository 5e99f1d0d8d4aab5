#include "server/core/game/play_out.hpp"

#include <algorithm>

#include "server/core/game/game_session.hpp"
#include "server/model/snapshot.hpp"

namespace inarow::server {

Refusable<v1::Game> play_out(const v1::PlayOut& request, const Limits& limits) {
  const auto rules = wire::read(request.ruleset());
  if (!rules) return tl::unexpected(rules.error());
  GameSession session({.header = {.settings = {.rules = *rules}}}, limits);
  for (const v1::Move& move : request.moves()) {
    for (int offer = 0; offer < std::max(move.offers_size(), 1); ++offer) {
      const auto played = session.act_of(move, offer).and_then([&session](const Act& act) {
        return session.play(act, {});
      });
      if (!played) return tl::unexpected(played.error());
    }
  }
  v1::Game game = snapshot_of(session.row(), {});
  wire::write_turn(session.game(), game);
  if (const auto ending = session.game().ending())
    add_ending(game, wire::write(*ending, session.game(), std::nullopt, 0));
  return game;
}

}  // namespace inarow::server
