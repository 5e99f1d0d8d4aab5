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
                .chosen = {game->chosen().begin(), game->chosen().end()},
                .opener = game->opener(),
                .opening_plies = wire::set_plies(snapshot),
                .ending = *wire::read(snapshot.ending()),
                .ratings = wire::read_ratings(snapshot.ending()),
                .started_unix_ms = snapshot.started_unix_ms(),
                .ended_unix_ms = snapshot.ending().ended_unix_ms()};
  for (const v1::PlayedMove& move : snapshot.moves()) record.times.emplace_back(move.time_ms());
  return record;
}

}  // namespace inarow
