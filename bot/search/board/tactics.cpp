#include "bot/search/board/tactics.hpp"

namespace inarow::search {

Game after(Game game, Cell move) {
  game.play(move).value();
  return game;
}

std::vector<Cell> winning_moves(const Game& game, Side side) {
  Board board(game.rules());
  for (int ply = 0; ply < game.plies(); ++ply) board.toggle(side_after(ply), game.moves()[ply]);
  std::vector<Cell> cells = game.legal_moves();
  std::erase_if(cells, [&](Cell cell) {
    board.toggle(side, cell);
    const bool wins = board.has_line(side);
    board.toggle(side, cell);
    return !wins;
  });
  return cells;
}

std::optional<Cell> obvious_move(const Game& game) {
  for (const Side side : {game.to_move(), other(game.to_move())}) {
    if (const auto cells = winning_moves(game, side); !cells.empty()) return cells.front();
  }
  if (const auto cells = game.legal_moves(); cells.size() == 1) return cells.front();
  return std::nullopt;
}

}  // namespace inarow::search
