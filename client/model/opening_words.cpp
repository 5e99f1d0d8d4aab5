#include "client/model/opening_words.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "common/rules/named_opening.hpp"
#include "common/rules/notation.hpp"
#include "common/rules/openings/catalogue.hpp"

namespace inarow::client {
namespace {

/// Of the cells that may be offered, one near the centre.
std::string likely_offer(const Game& game) {
  const Cell centre = game.rules().centre();
  const Cell cell = std::ranges::min(offers_in(game.choices()), {}, [centre](Cell each) {
    return std::abs(each.row - centre.row) + std::abs(each.col - centre.col);
  });
  return cell_name(cell, game.rules());
}

std::string stone_help(const Game& game) {
  const Turn turn = game.turn();
  const Ruleset& rules = game.rules();
  if (turn.step == Step::keep)
    return "the cell to keep, as in " + cell_name(game.offers().front(), rules);
  if (turn.square == 1) return cell_name(rules.centre(), rules);
  return turn.square > 0 ? fmt::format("a cell marked {}", square_mark) : move_help(rules);
}

}  // namespace

std::map<Cell, std::string> opening_marks(const Game& game) {
  std::map<Cell, std::string> marks;
  if (!game.in_opening()) return marks;
  if (game.turn().square > 0) {
    for (const Cell cell : game.legal_moves()) marks[cell] = square_mark;
  }
  for (int number = 1; const Cell cell : game.offers()) marks[cell] = std::to_string(number++);
  return marks;
}

std::string marks_text(const Game& game) {
  if (!game.in_opening()) return {};
  if (game.turn().square > 0)
    return fmt::format("Stone {} goes on a cell marked {}.", game.plies() + 1, square_mark);
  std::vector<std::string> offers;
  for (const Cell cell : game.offers())
    offers.push_back(fmt::format("{}={}", offers.size() + 1, cell_name(cell, game.rules())));
  return offers.empty() ? "" : fmt::format("Offers: {}.", fmt::join(offers, " "));
}

std::string act_help(const Game& game) {
  const Turn turn = game.turn();
  const std::string to_stay =
      turn.step == Step::choose ? fmt::format(" to take {}", mark_of(turn.colour)) : "";
  std::vector<std::string> ways;
  if (turn.allows(ChoiceKind::swap))
    ways.push_back(fmt::format("swap to take {}", mark_of(other(turn.colour))));
  if (turn.allows(ChoiceKind::two)) ways.emplace_back("two to add stones");
  if (turn.allows(ChoiceKind::count))
    ways.push_back(fmt::format("count and a number from 1 to {}, as in count 2", turn.most_offers));
  if (!turn.must_choose) ways.push_back(stone_help(game) + to_stay);
  if (turn.allows(ChoiceKind::offer))
    ways.push_back(fmt::format("offer and a cell{}, as in offer {}", to_stay, likely_offer(game)));
  if (ways.size() > 1) ways.back().insert(0, "or ");
  return fmt::format("{}", fmt::join(ways, ", "));
}

std::string opening_name(const Game& game) {
  const auto named = named_opening(game);
  return named ? named->text() : "";
}

std::string opening_tip(const Settings& settings) {
  const auto rule = openings::suggested_for(settings.rules);
  if (!rule || settings.rules.has_opening() || !settings.start.empty()) return {};
  return fmt::format("Tip: clubs even this game out with an opening rule. Try {}+{}.",
                     settings.rules.name(), to_string(*rule));
}

Game with_choices_at(Game game, int plies) {
  while (game.plies() > plies) game.undo();
  return game;
}

}  // namespace inarow::client
