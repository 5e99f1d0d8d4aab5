#include "tests/bot/search/minimax.hpp"

#include <algorithm>

#include "bot/search/board/tactics.hpp"

namespace inarow::test {
namespace {

char& mark_at(std::string& board, const Game& game, Cell cell) {
  return board[cell.row * game.rules().width() + cell.col];
}

/// 2 for a quiet move, 1 if the opponent can then win, 0 if it ends the game.
int calmness(const Game& game, Cell move) {
  const Game next = search::after(game, move);
  if (next.over()) return 0;
  return search::winning_moves(next, next.to_move()).empty() ? 2 : 1;
}

}  // namespace

search::Score Minimax::score(Game game) {
  std::string board(game.rules().cells(), '.');
  for (int ply = 0; const Cell cell : game.moves()) {
    mark_at(board, game, cell) = mark_of(side_after(ply++));
  }
  return search(game, board);
}

search::Score Minimax::score_of(const Game& game, Cell move) {
  return -score(search::after(game, move));
}

search::Score Minimax::search(Game& game, std::string& board) {
  if (game.over()) return game.verdict() == Verdict::draw ? 0 : -(search::free_cells(game) + 1);
  if (const auto known = scores_.find(board); known != scores_.end()) return known->second;
  search::Score best = -Ruleset::max_cells;
  for (const Cell move : game.legal_moves()) {
    mark_at(board, game, move) = mark_of(game.to_move());
    game.play(move).value();
    best = std::max(best, -search(game, board));
    game.undo();
    mark_at(board, game, move) = '.';
  }
  return scores_[board] = best;
}

Game late_position(std::mt19937_64& random, const Ruleset& rules, int free) {
  Game game(rules);
  for (int attempt = 0; attempt < 20; ++attempt) {
    game = Game(rules);
    while (search::free_cells(game) > free && !game.over()) {
      std::vector<Cell> moves = game.legal_moves();
      std::ranges::shuffle(moves, random);
      game.play(std::ranges::max(moves, {}, [&](Cell move) { return calmness(game, move); }))
          .value();
    }
    if (!game.over()) break;
  }
  return game;
}

Game tense_position(std::mt19937_64& random, const Ruleset& rules, int free) {
  for (;;) {
    // The cells to be left free are scattered, and each side crowds into its own half.
    std::vector<Cell> cells = Game(rules).legal_moves();
    std::ranges::shuffle(cells, random);
    cells.resize(cells.size() - free);
    std::vector<std::pair<int, Cell>> leaning;
    leaning.reserve(cells.size());
    for (const Cell cell : cells)
      leaning.emplace_back(cell.col + static_cast<int>(random() % 12), cell);
    std::ranges::sort(leaning);
    Game game(rules);
    while (!leaning.empty()) {
      std::ranges::reverse(leaning);
      const auto quiet = std::ranges::find_if(leaning, [&game](const auto& each) {
        return !game.check(each.second) && !search::after(game, each.second).over();
      });
      if (quiet == leaning.end()) break;
      game.play(quiet->second).value();
      leaning.erase(quiet);
    }
    if (leaning.empty() && search::winning_moves(game, game.to_move()).empty()) return game;
  }
}

}  // namespace inarow::test
