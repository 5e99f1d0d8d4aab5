#include "bot/search/gomoku/root_moves.hpp"

#include <algorithm>
#include <cmath>

#include "bot/search/gomoku/forced.hpp"

namespace inarow::search::gomoku {
namespace {

/// The most marks of the mover that `cell` would join in a stretch of k that can still win.
int company(const Game& game, Cell cell) {
  int most = 0;
  for (const Cell step : directions) {
    for (int start = 1 - game.rules().k(); start <= 0; ++start) {
      int marks = 0;
      for (int i = start; i < start + game.rules().k() && marks >= 0; ++i) {
        const Cell at{cell.row + i * step.row, cell.col + i * step.col};
        if (!game.rules().contains(at) || game.at(at) == other(game.to_move())) {
          marks = -1;
        } else if (game.at(at)) {
          ++marks;
        }
      }
      most = std::max(most, marks);
    }
  }
  return most;
}

/// The middle of the board and, where there is room to spare, the cells next to it.
SpotSet first_moves(const Position& position) {
  const Ruleset& rules = position.rules();
  const int slack = std::min(rules.width(), rules.height()) > 2 * rules.k() + 2 ? 1 : 0;
  SpotSet middle;
  for (int row = (rules.height() - 1) / 2 - slack; row <= rules.height() / 2 + slack; ++row) {
    for (int col = (rules.width() - 1) / 2 - slack; col <= rules.width() / 2 + slack; ++col) {
      middle.insert(position.geometry().spot({row, col}));
    }
  }
  return middle;
}

SpotSet candidates(const Position& position, bool rigorous) {
  const bool quiet = !evident_score(position, 0) && !must_block(position) && !threatened(position);
  if (!rigorous && quiet && position.plies() == 0) return first_moves(position);
  const SpotSet sensible =
      rigorous && quiet ? SpotSet() : allowed(position, sensible_moves(position));
  return sensible.empty() ? allowed(position, position.free_spots()) : sensible;
}

}  // namespace

std::vector<RootMove> root_moves(const Game& game, Evaluator& evaluator,
                                 const SearchSettings& settings, std::mt19937_64& random,
                                 const SpotSet& left_out) {
  const Position& position = evaluator.position();
  const Policy policy(evaluator);
  const Score variety = game.plies() < 4 ? settings.opening_variety : settings.variety;
  std::vector<RootMove> moves;
  // What rules a move out is the move that is better, which may be one of those left out.
  const SpotSet spots = left_out.empty() ? candidates(position, settings.rigorous)
                                         : allowed(position, position.free_spots());
  for (const Spot spot : spots) {
    if (left_out.contains(spot)) continue;
    auto bonus = static_cast<Score>(random() % (variety + 1));
    // Shapes start four marks short of a win, so for a long line the first marks need a guide.
    if (game.rules().k() > 6 && !settings.rigorous) {
      bonus += 100 * company(game, position.geometry().cell(spot));
    }
    moves.push_back({spot, bonus, policy.appeal(spot) + bonus});
  }
  // All cells of an empty board appeal alike, and a search that is cut short names the first.
  if (settings.rigorous && game.plies() == 0) {
    std::ranges::stable_sort(moves, {}, [&](const RootMove& move) {
      const Cell cell = position.geometry().cell(move.spot);
      const Cell centre = game.rules().centre();
      return std::hypot(cell.row - centre.row, cell.col - centre.col);
    });
  }
  std::ranges::stable_sort(moves, std::greater{}, &RootMove::appeal);
  return moves;
}

}  // namespace inarow::search::gomoku
