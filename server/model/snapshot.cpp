#include "server/model/snapshot.hpp"

namespace inarow::server {

v1::Game snapshot_of(const GameRow& row, BySide<v1::Player> players) {
  const GameHeader& header = row.header;
  v1::Game game;
  game.set_id(header.id);
  *game.mutable_settings() = wire::write(header.settings);
  for (const Side side : both_sides) {
    v1::Seat& seat = side == Side::a ? *game.mutable_a() : *game.mutable_b();
    *seat.mutable_player() = std::move(players[side]);
    seat.set_seek_id(static_cast<std::uint64_t>(header.seats[side].seek));
  }
  game.set_is_private(header.is_private);
  // In place, since hundreds of moves are most of what a snapshot costs.
  game.mutable_moves()->Reserve(static_cast<int>(row.moves.size()));
  for (const TimedMove& move : row.moves) wire::write(move.cell, move.time, *game.add_moves());
  wire::write_chosen(row.chosen, game);
  game.set_revision(static_cast<std::uint32_t>(row.revision));
  game.set_started_unix_ms(header.started_unix_ms);
  if (header.series.games() > 0) *game.mutable_series() = wire::write(header.series);
  if (const auto& slot = header.tournament) {
    game.mutable_tournament()->set_id(slot->id);
    game.mutable_tournament()->set_number(slot->number);
    game.mutable_tournament()->set_opening_plies(slot->opening_plies);
    game.mutable_tournament()->set_round(slot->round);
  }
  return game;
}

Situation situation_of(const GameHeader& header, const Game& game, bool against_house) {
  return {.game = game,
          .set_plies = header.set_plies(),
          .over = game.over(),
          .rated = header.settings.rated,
          .in_tournament = header.tournament.has_value(),
          .against_computer = against_house};
}

void add_situation(v1::Game& snapshot, const Situation& situation, const Series& score) {
  wire::write_turn(situation.game, snapshot);
  *snapshot.mutable_actions() = wire::actions_of(situation);
  const auto best_of = static_cast<int>(snapshot.settings().best_of());
  if (wire::read(snapshot.series()).is_shown(best_of))
    *snapshot.mutable_score() = wire::score_of(score, best_of);
}

void add_ending(v1::Game& snapshot, v1::Ending ending) {
  if (ending.has_a_rating()) {
    snapshot.mutable_a()->mutable_player()->set_rating(ending.a_rating().before());
    snapshot.mutable_b()->mutable_player()->set_rating(ending.b_rating().before());
  }
  *snapshot.mutable_ending() = std::move(ending);
}

v1::ForbiddenList forbidden_in(const v1::Game& snapshot, std::size_t most_bytes) {
  v1::ForbiddenList list;
  if (!snapshot.settings().ruleset().renju()) return list;
  std::size_t bytes = 0;
  for (Game game = wire::replay(snapshot).value(); game.plies() > 0 && bytes <= most_bytes;
       game.undo()) {
    const auto forbidden = game.forbidden_cells();
    if (forbidden.empty()) continue;
    v1::ForbiddenList::Position& position = *list.add_positions();
    position.set_plies(game.plies());
    for (const auto& [cell, foul] : forbidden) *position.add_cells() = wire::write(cell);
    bytes += position.ByteSizeLong();
  }
  return list;
}

}  // namespace inarow::server
