#include "bot/python/encoding.hpp"

#include <algorithm>

#include "bot/engine/plain_acts.hpp"

namespace inarow::python {

float reward_of(int player, const Game& game) {
  if (!game.over() || game.verdict() == Verdict::draw) return 0;
  return player == player_of(game.verdict() == Verdict::a_wins ? Side::a : Side::b, game) ? 1 : -1;
}

Encoding::Encoding(const Ruleset& rules)
    : rules_(rules), cell_actions_(rules.gravity() ? rules.width() : rules.cells()) {
  if (!rules.has_opening()) return;
  choices_ = {ChoiceKind::swap, ChoiceKind::two};
  const Turn first = Game(rules).turn();
  for (int n = 1; n <= first.most_offers; ++n) choices_.push_back(OpeningChoice::count_of(n));
  if (first.most_offers == 0 && first.offer_count == 0) return;
  for (const Cell cell : Game(rules.without_opening()).legal_moves())
    choices_.push_back(OpeningChoice::offer_of(cell));
}

Act Encoding::act_of(std::int64_t action, const Game& game) const {
  if (action < 0 || action >= actions()) return Cell{-1, -1};
  const int number = static_cast<int>(action);
  if (number >= cell_actions_) return choices_[number - cell_actions_];
  const Cell cell = rules_.gravity() ? game.landing(number)
                                     : Cell{number / rules_.width(), number % rules_.width()};
  return game.in_opening() ? engine::act_for(cell, game) : cell;
}

int Encoding::action_of(const Act& act) const {
  if (const Cell* const cell = std::get_if<Cell>(&act))
    return rules_.gravity() ? cell->col : index_of(*cell);
  const auto choice = std::ranges::find(choices_, std::get<OpeningChoice>(act));
  return cell_actions_ + static_cast<int>(choice - choices_.begin());
}

void Encoding::mask(const Game& game, std::span<std::uint8_t> legal) const {
  std::ranges::fill(legal, 0);
  for (const Cell cell : engine::answerable_cells(game)) legal[action_of(cell)] = 1;
  for (const OpeningChoice& choice : game.choices()) legal[action_of(choice)] = 1;
}

void Encoding::observe(const Game& game, int player, std::int8_t* planes) const {
  const int cells = rules_.cells();
  std::fill_n(planes, this->planes() * cells, 0);
  const bool has_x = player == player_of(Side::a, game);
  int plane = has_x ? 0 : cells;
  for (const Cell cell : game.moves()) {
    planes[plane + index_of(cell)] = 1;
    plane ^= cells;
  }
  if (!rules_.has_opening()) return;
  for (const Cell cell : game.offers()) planes[2 * cells + index_of(cell)] = 1;
  if (has_x) std::fill_n(planes + 3 * cells, cells, 1);
}

}  // namespace inarow::python
