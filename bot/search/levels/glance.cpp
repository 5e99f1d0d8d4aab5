#include <algorithm>
#include <array>
#include <vector>

#include "bot/search/board/line_board.hpp"
#include "bot/search/levels/levels.hpp"

namespace inarow::search {
namespace {

/// How many of the moves that catch the eye are thought through: now, and at each later ply.
constexpr std::size_t moves_considered = 10;
constexpr std::size_t replies_considered = 6;

/// How much a live line draws the eye, by the marks that it lacks. An empty one counts 1.
constexpr std::array pull_of_need{0, 200, 40, 8};

/// Takes off the board the lines along which the player does not look this time: the opponent's
/// more often than their own, and diagonals more often than rows and columns.
void overlook_lines(LineBoard& board, int percent, Random& random) {
  const int width = board.rules().width();
  for (const Side side : both_sides) {
    for (const int step : {1, width, width - 1, width + 1}) {
      const int weight = (step == 1 || step == width ? 2 : 4) * (side == board.to_move() ? 1 : 2);
      if (!random.chance(percent * weight / 8)) continue;
      for (int line = 0; line < board.map().line_count(); ++line) {
        if (board.map().line(line).step == step) board.overlook(side, line);
      }
    }
  }
}

int pull_of(const LineBoard& board, Square square) {
  int pull = 1;
  for (const int line : board.map().at(square).lines) {
    for (const Side side : both_sides) {
      const int need = board.need(side, line);
      if (need > board.rules().k()) continue;
      const int marks = board.rules().k() - need;
      pull += marks > 0 && need < std::ssize(pull_of_need) ? pull_of_need[need] : 1 + 2 * marks;
    }
  }
  return pull;
}

/// The `count` legal squares with the most of `appeal`, best first.
template <class Appeal>
std::vector<Square> most_appealing(LineBoard& board, std::size_t count, Appeal appeal) {
  std::vector<std::pair<double, Square>> ranked;
  for (Square square = 0; square < board.rules().cells(); ++square) {
    if (board.is_playable(square)) ranked.emplace_back(appeal(square), square);
  }
  std::ranges::sort(ranked, std::greater{});
  std::vector<Square> squares;
  for (const auto& [worth, square] : ranked) {
    if (squares.size() == count) break;
    if (board.is_allowed(square)) squares.push_back(square);
  }
  return squares;
}

/// What playing `square` is seen to bring within `plies` more: 1 for a win, -1 for a loss, else 0.
/// A forced reply is not counted, since it takes no thought.
int foresee(LineBoard& board, Square square, int plies, const Budget& budget) {
  board.play(square);
  int for_opponent = 0;
  if (board.wins(board.to_move()).count > 0) {
    for_opponent = 1;
  } else if (const auto threats = board.wins(other(board.to_move())); threats.count > 0) {
    for_opponent = -1;
    for (const Square parry : board.parries(threats)) {
      for_opponent = std::max(for_opponent, foresee(board, parry, plies, budget));
    }
  } else if (plies > 0 && !budget.exhausted()) {
    const auto replies =
        most_appealing(board, replies_considered, [&](Square at) { return pull_of(board, at); });
    for_opponent = replies.empty() ? 0 : -1;
    for (auto reply = replies.begin(); reply != replies.end() && for_opponent < 1; ++reply) {
      for_opponent = std::max(for_opponent, foresee(board, *reply, plies - 1, budget));
    }
  }
  board.undo(square);
  return -for_opponent;
}

}  // namespace

Cell glance_move(const Game& game, const Glance& glance, const Budget& budget, Random& random) {
  const LineMap map(game.rules());
  LineBoard board(map, game);
  overlook_lines(board, glance.overlook_percent, random);
  for (const Side side : {game.to_move(), other(game.to_move())}) {
    const auto wins = board.wins(side);
    if (wins.count > 0 && board.is_allowed(wins.square)) return map.cell_of(wins.square);
  }
  const auto moves = most_appealing(board, moves_considered, [&](Square square) {
    return pull_of(board, square) * (1 + glance.whim * random.below(1000) / 1000);
  });
  if (glance.plies == 0) return map.cell_of(moves.front());
  std::pair best(-1, moves.front());
  for (auto move = moves.begin(); move != moves.end() && best.first < 1; ++move) {
    const int seen = foresee(board, *move, glance.plies - 1, budget);
    if (seen > best.first) best = {seen, *move};
  }
  return map.cell_of(best.second);
}

}  // namespace inarow::search
