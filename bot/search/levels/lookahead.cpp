#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <vector>

#include "bot/search/board/line_board.hpp"
#include "bot/search/board/tactics.hpp"
#include "bot/search/levels/levels.hpp"

namespace inarow::search {
namespace {

/// Above any estimate. The free cells are added, so that a faster win is preferred.
constexpr int won = 1'000'000;
constexpr int infinity = 2 * won;

/// The worth of a live line by the marks that it lacks; lines that lack more are worth 1.
constexpr std::array line_worth{0, 30, 12, 3};
/// When the board fills up, A gets the odd rows and B the even ones, so a line whose gap is on its
/// owner's row tends to decide the game.
constexpr int own_row_bonus = 60;

/// The most that chance adds to a first move's estimate, so that games differ.
int whim_in(const Game& game) {
  constexpr int opening_plies = 8;
  return game.plies() < opening_plies ? 12 : 6;
}

int estimate(const LineBoard& board) {
  const Ruleset& rules = board.rules();
  BySide<int> worth;
  for (const Side side : both_sides) {
    for (int line = 0; line < board.map().line_count(); ++line) {
      const int need = board.need(side, line);
      if (need >= rules.k()) continue;
      worth[side] += need < std::ssize(line_worth) ? line_worth[need] : 1;
      if (need != 1) continue;
      board.for_each_free(line, [&](Square gap) {
        const int cells_below = rules.height() - 1 - gap / rules.width();
        const int other_columns = rules.cells() - rules.height();
        if (side_after(other_columns + cells_below) == side) worth[side] += own_row_bonus;
      });
    }
  }
  return worth[board.to_move()] - worth[other(board.to_move())];
}

class Lookahead {
 public:
  Lookahead(const LineMap& map, const Game& game, Budget& budget)
      : board_(map, game), budget_(budget), merit_(map.rules().cells()), hints_(hint_count) {
    for (Square square = 0; square < map.rules().cells(); ++square) {
      const int lines = static_cast<int>(map.at(square).lines.size());
      merit_[square] = {lines, lines};
    }
  }

  /// The worth of playing `square`, exact if it lies between `alpha` and `beta`.
  int try_move(Square square, int depth, int alpha, int beta) {
    board_.play(square);
    const int worth = -search(depth - 1, -beta, -alpha);
    board_.undo(square);
    return worth;
  }

  bool stopped() const { return stopped_; }

 private:
  static constexpr std::size_t hint_count = 1U << 15U;
  static constexpr int nodes_per_poll = 32;

  int search(int depth, int alpha, int beta) {
    if (++nodes_ % nodes_per_poll == 0) {
      budget_.spend(nodes_per_poll);
      stopped_ = budget_.exhausted();
    }
    if (stopped_ || board_.free_cells() == 0) return 0;
    const Side mover = board_.to_move();
    if (board_.wins(mover).count > 0) return won + board_.free_cells();
    const int lost = -(won + board_.free_cells() - 1);
    // A forced reply costs no depth, so no estimate is made in the middle of a fight.
    if (const auto threats = board_.wins(other(mover)); threats.count > 0) {
      return threats.count > 1 ? lost : try_move(threats.square, depth + 1, alpha, beta);
    }
    if (depth <= 0) return estimate(board_);

    std::int16_t& hint = hints_[board_.key() % hint_count];
    int best = lost;
    for (const Square square : ordered_moves(hint)) {
      const int worth = try_move(square, depth, std::max(alpha, best), beta);
      if (worth <= best) continue;
      best = worth;
      if (best > alpha) hint = static_cast<std::int16_t>(square);
      if (best >= beta) {
        merit_[square][mover] += depth / 4;
        break;
      }
    }
    return best;
  }

  std::vector<Square> ordered_moves(Square hint) const {
    std::vector<Square> squares;
    squares.reserve(board_.rules().width());
    for (Square square = 0; square < board_.rules().cells(); ++square) {
      if (board_.is_playable(square) && !board_.lifts_opponent(square)) squares.push_back(square);
    }
    std::ranges::sort(squares, std::greater{}, [&](Square square) {
      return std::tuple(square == hint, merit_[square][board_.to_move()], square);
    });
    return squares;
  }

  LineBoard board_;
  Budget& budget_;
  /// How central a square is, plus how often it has refuted a move.
  std::vector<BySide<int>> merit_;
  /// The best move last found, by position. A clash only worsens the order of moves.
  std::vector<std::int16_t> hints_;
  std::uint64_t nodes_ = 0;
  bool stopped_ = false;
};

}  // namespace

Foresight look_ahead(const Game& game, int most_plies, Budget& budget, Random& random) {
  if (const auto wins = winning_moves(game, game.to_move()); !wins.empty())
    return {wins.front(), 1};
  const LineMap map(game.rules());
  struct Choice {
    Square square;
    int bonus;
  };
  const int whim = whim_in(game);
  std::vector<Choice> choices;
  for (const Cell cell : random.shuffled(game.legal_moves())) {
    choices.push_back({map.square_of(cell), random.below(whim + 1)});
  }

  Lookahead lookahead(map, game, budget);
  const int deepest = std::min(most_plies, game.rules().cells() - game.plies());
  // An estimate favours whoever moved last, so the last two depths are averaged.
  std::array<int, 2> worths{};
  for (int depth = 1; depth <= deepest && !lookahead.stopped(); ++depth) {
    int best = -infinity;
    // The best so far is kept first, so a depth that is cut short can only improve on it.
    for (auto choice = choices.begin(); choice != choices.end(); ++choice) {
      int worth = lookahead.try_move(choice->square, depth, best - whim - 1, infinity);
      if (lookahead.stopped()) break;
      if (std::abs(worth) < won) worth += choice->bonus;
      if (worth <= best) continue;
      best = worth;
      std::rotate(choices.begin(), choice, choice + 1);
    }
    if (!lookahead.stopped()) worths = {best, worths[0]};
    if (std::abs(best) >= won) break;
  }
  const double worth = (worths[0] + worths[1]) / 2.0;
  return {map.cell_of(choices.front().square), 1 / (1 + std::exp(-worth / own_row_bonus))};
}

}  // namespace inarow::search
