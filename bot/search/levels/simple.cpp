#include <algorithm>
#include <cstdlib>
#include <utility>

#include "bot/search/board/line_board.hpp"
#include "bot/search/board/tactics.hpp"
#include "bot/search/levels/levels.hpp"

namespace inarow::search {
namespace {

/// In percent, how often a beginner sees a line that lacks one mark.
struct Attention {
  int straight;
  int diagonal;
};
constexpr Attention to_own_lines{95, 75};
constexpr Attention to_opposing_lines{60, 30};
/// How often a beginner plays near the opponent's last move rather than their own.
constexpr int follows_opponent_percent = 75;

/// Beyond 3x3, how often `classic` takes its second choice, however far ahead the first is.
constexpr int second_choice_percent = 40;

bool notices_win(const LineBoard& board, Side side, Square square, Random& random) {
  const Attention attention = side == board.to_move() ? to_own_lines : to_opposing_lines;
  return std::ranges::any_of(board.map().at(square).lines, [&](int line) {
    const int step = board.map().line(line).step;
    const bool straight = step == 1 || step == board.rules().width();
    return board.need(side, line) == 1 &&
           random.chance(straight ? attention.straight : attention.diagonal);
  });
}

/// The lines that a mark here would open for the mover or close for the opponent; then, to choose
/// between equals, how full the lines through it are.
std::pair<int, int> open_line_gain(const LineBoard& board, Square square) {
  const int k = board.rules().k();
  int gain = 0;
  int marks = 0;
  for (const int line : board.map().at(square).lines) {
    const int own = board.need(board.to_move(), line);
    const int opposing = board.need(other(board.to_move()), line);
    if (own == k || opposing < k) ++gain;
    marks += std::max(0, k - std::min(own, opposing));
  }
  return {gain, marks};
}

}  // namespace

Cell random_move(const Game& game, Random& random) { return random.pick(game.legal_moves()); }

Cell easy_move(const Game& game, Random& random) {
  const LineMap map(game.rules());
  const LineBoard board(map, game);
  const std::vector<Cell> cells = random.shuffled(game.legal_moves());
  for (const Side side : {game.to_move(), other(game.to_move())}) {
    for (const Cell cell : cells) {
      if (notices_win(board, side, map.square_of(cell), random)) return cell;
    }
  }
  const int plies_back = random.chance(follows_opponent_percent) ? 1 : 2;
  const Cell focus = game.plies() < plies_back
                         ? Cell{game.rules().height() / 2, game.rules().width() / 2}
                         : game.moves()[game.plies() - plies_back];
  const int reach = 1 + random.below(3);
  return *std::ranges::min_element(cells, {}, [&](Cell cell) {
    const int rows = game.rules().gravity() ? 0 : std::abs(cell.row - focus.row);
    return std::max({reach, rows, std::abs(cell.col - focus.col)});
  });
}

Cell classic_move(const Game& game, Random& random) {
  if (const auto cell = obvious_move(game)) return *cell;
  const LineMap map(game.rules());
  const LineBoard board(map, game);
  std::vector<Cell> cells = random.shuffled(game.legal_moves());
  const auto gain = [&](Cell cell) { return open_line_gain(board, map.square_of(cell)); };
  const bool varies = game.rules().cells() > Ruleset().cells() && cells.size() > 1;
  if (varies && random.chance(second_choice_percent)) {
    cells.erase(std::ranges::max_element(cells, {}, gain));
  }
  return std::ranges::max(cells, {}, gain);
}

}  // namespace inarow::search
