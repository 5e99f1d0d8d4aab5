#include "common/session/to_record.hpp"

#include "common/protocol/wire.hpp"

namespace inarow {

Parsed<Record> to_record(const v1::Game& snapshot) {
  const auto game = wire::replay(snapshot);
  if (!game) return tl::unexpected(game.error());
  const auto settings = wire::read(snapshot.settings());
  if (!settings) return tl::unexpected(settings.error().reason);
  if (!snapshot.has_ending()) return failure("a finished game has no result");
  Record record{.id = snapshot.id(),
                .rules = settings->rules,
                .clock = settings->clock,
                .players = {snapshot.a().player().name(), snapshot.b().player().name()},
                .moves = game->moves(),
                .chosen = game->chosen(),
                .opener = game->opener(),
                .opening_plies = wire::set_plies(snapshot),
                .ending = *wire::read(snapshot.ending()),
                .ratings = wire::read_ratings(snapshot.ending()),
                .started_unix_ms = snapshot.started_unix_ms(),
                .ended_unix_ms = snapshot.ending().ended_unix_ms(),
                .tournament = snapshot.tournament().id(),
                .round = snapshot.tournament().round()};
  for (const v1::PlayedMove& move : snapshot.moves()) record.times.emplace_back(move.time_ms());
  return record;
}

v1::Game snapshot_of(const GameView& view) {
  v1::Game game;
  game.set_id(view.id);
  *game.mutable_settings() = wire::write(view.settings);
  *game.mutable_a()->mutable_player() = view.players.a;
  *game.mutable_b()->mutable_player() = view.players.b;
  game.set_is_private(view.is_private);
  for (int ply = 0; ply < view.game.plies(); ++ply) {
    wire::write(view.game.moves()[ply], view.times.at(ply), *game.add_moves());
  }
  wire::write_chosen(view.game.chosen(), game);
  *game.mutable_ending() =
      wire::write(view.ending.value(), view.game, view.ratings, view.ended_unix_ms);
  if (view.you) game.set_your_side(wire::write(*view.you));
  game.set_started_unix_ms(view.started_unix_ms);
  if (!view.tournament.empty()) {
    game.mutable_tournament()->set_id(view.tournament);
    game.mutable_tournament()->set_round(view.round);
    game.mutable_tournament()->set_opening_plies(view.set_plies);
  }
  return game;
}

}  // namespace inarow
