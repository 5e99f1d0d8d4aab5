#include "bot/coach/hint.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "bot/coach/past_game.hpp"
#include "bot/search/board/tactics.hpp"
#include "common/rules/notation.hpp"

namespace inarow {
namespace {

Motive taking(Side colour) { return colour == Side::a ? Motive::take_x : Motive::take_o; }

Motive opening_motive(const Game& game, const Act& act) {
  const Turn turn = game.turn();
  if (const auto* const choice = std::get_if<OpeningChoice>(&act)) {
    switch (choice->kind) {
      case ChoiceKind::two: return Motive::add_two;
      case ChoiceKind::count: return Motive::even_count;
      case ChoiceKind::offer: return Motive::best_offers;
      default: return taking(other(turn.colour));
    }
  }
  if (turn.step == Step::keep) return Motive::worst_offer;
  if (turn.step == Step::move) return Motive::other;
  const bool takes_colour =
      turn.step == Step::choose && search::after(game, std::get<Cell>(act)).colours_are_settled();
  return takes_colour ? taking(turn.colour) : Motive::even_opening;
}

Hint opening_hint(Game game, const search::Budget& budget) {
  constexpr std::size_t memory_bytes = std::size_t{4} << 20U;
  const auto player = search::make_player({.memory_bytes = memory_bytes});
  const Act act = player->act(game, budget.left());
  Hint hint;
  hint.motive = opening_motive(game, act);
  hint.in_opening = true;
  if (const Cell* const cell = std::get_if<Cell>(&act)) {
    hint.move = *cell;
    return hint;
  }
  hint.choice = std::get<OpeningChoice>(act);
  hint.move = hint.choice->cell;
  if (hint.choice->kind != ChoiceKind::offer) return hint;
  const auto made = std::ssize(game.offers());
  game.act(act).value();
  while (game.turn().step == Step::offer) game.act(player->act(game, budget.left())).value();
  hint.offers = game.offers();
  hint.offers.erase(hint.offers.begin(), hint.offers.begin() + made);
  return hint;
}

/// "Play b2", "Swap" or "Offer i7, j8 and g9".
std::string deed_text(const Hint& hint, const Ruleset& rules) {
  if (!hint.choice)
    return (hint.motive == Motive::worst_offer ? "Keep " : "Play ") + move_text(hint.move, rules);
  if (hint.choice->kind == ChoiceKind::swap) return "Swap";
  if (hint.offers.empty()) return "Choose " + choice_text(*hint.choice, rules);
  std::string text = "Offer " + cell_name(hint.move, rules);
  for (std::size_t i = 1; i < hint.offers.size(); ++i)
    text += (i + 1 == hint.offers.size() ? " and " : ", ") + cell_name(hint.offers[i], rules);
  return text;
}

}  // namespace

Hint hint_for(Analyst& analyst, const Game& game, search::Budget& budget) {
  if (game.in_opening()) return opening_hint(game, budget);
  search::Budget part = budget.share(0.9);
  Advice advice = analyst.advise(game, part, search::Goal::plies);
  // In a won or lost game the move is the fastest or the most stubborn. Draws are all alike.
  if (advice.outlook.value == Value::draw) {
    advice.move = std::ranges::min(analyst.as_good(game, advice, budget), {},
                                   [&](Cell move) { return motive_of(game, move); });
  }
  // A lost game is lost whatever is played, but to leave a line open looks like not having seen it.
  if (advice.outlook.value == Value::loss) {
    advice.move = search::obvious_move(game).value_or(advice.move);
  }
  Hint hint{advice, motive_of(game, advice.move)};
  if (!Analyst::solvable(game) && advice.outlook.value != Value::loss) {
    hint.line = analyst.follow(game, advice, budget).moves;
  }
  if (hint.line.size() == 1) hint.line.clear();
  return hint;
}

std::string hint_text(const Hint& hint, const Ruleset& rules) {
  const std::string deed = deed_text(hint, rules);
  if (hint.offers.size() == 1) return deed + ": it is the best fifth move that X has left.";
  std::string text = fmt::format("{}: {} {}.", deed, hint.offers.empty() ? "it" : "they",
                                 motive_text(hint.motive));
  if (!hint.tells_outlook()) return text;
  if (!hint.line.empty()) text += fmt::format(" Play may go {}.", line_text(hint.line, rules));
  const Outlook& outlook = hint.outlook;
  switch (outlook.value) {
    case Value::win: return text + " You win within " + moves_text(outlook.moves()) + ".";
    case Value::draw: return text + " Best play draws.";
    case Value::loss:
      return text + " Best play beats you within " + moves_text(outlook.moves()) + ".";
    case Value::unknown: break;
  }
  return fmt::format("{} Your chances are {}: an estimate, not a proof.", text,
                     value_text(outlook));
}

}  // namespace inarow
