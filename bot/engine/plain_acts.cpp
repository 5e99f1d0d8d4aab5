#include "bot/engine/plain_acts.hpp"

#include <algorithm>
#include <span>

namespace inarow::engine {
namespace {

/// The classical number. A program that ranks no fifth moves has no use for more.
constexpr int usual_offer_count = 2;

bool must_offer(const Turn& turn) { return turn.must_choose && turn.allows(ChoiceKind::offer); }

/// Nearest first, by the sum of the squared distances.
std::vector<Cell> by_distance_from(std::span<const Cell> targets, std::vector<Cell> cells) {
  const auto distance = [targets](Cell cell) {
    int sum = 0;
    for (const auto [row, col] : targets)
      sum += (cell.row - row) * (cell.row - row) + (cell.col - col) * (cell.col - col);
    return sum;
  };
  std::ranges::stable_sort(cells, {}, distance);
  return cells;
}

}  // namespace

std::vector<Cell> answerable_cells(const Game& game) {
  if (!game.in_opening() || !game.turn().must_choose) return game.legal_moves();
  return must_offer(game.turn()) ? offers_in(game.choices()) : stones_of(game).legal_moves();
}

Act act_for(Cell answer, const Game& game) {
  if (!game.in_opening() || game.check(answer) != IllegalMove::choice_needed) return answer;
  const Turn turn = game.turn();
  return must_offer(turn) ? OpeningChoice::offer_of(answer)
                          : OpeningChoice::count_of(std::min(usual_offer_count, turn.most_offers));
}

std::vector<Act> acts_nearest_to(Cell move, const Game& game) {
  const auto cause = game.check(move);
  if (!cause || !breaks_the_opening(*cause)) return {move};
  const Cell nearest = by_distance_from({&move, 1}, answerable_cells(game)).front();
  std::vector<Act> acts{act_for(nearest, game)};
  if (!must_offer(game.turn())) return acts;
  Game offering = game;
  offering.act(acts.front()).value();
  for (const Cell cell : by_distance_from(game.moves(), answerable_cells(offering))) {
    const Act offer = OpeningChoice::offer_of(cell);
    if (offering.act(offer)) acts.push_back(offer);
  }
  return acts;
}

bool takes_advice(const Game& game) {
  const Turn turn = game.turn();
  return turn.step != Step::count && turn.step != Step::keep && turn.square != 1;
}

std::vector<Act> unadvised_acts(const Game& game) {
  const std::vector<Cell> cells = by_distance_from(game.moves(), answerable_cells(game));
  return acts_nearest_to(game.turn().step == Step::keep ? cells.back() : cells.front(), game);
}

}  // namespace inarow::engine
