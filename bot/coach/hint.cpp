#include "bot/coach/hint.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "bot/coach/past_game.hpp"
#include "bot/search/board/tactics.hpp"
#include "common/rules/notation.hpp"

namespace inarow {
namespace {

Hint opening_hint(const Game& game, const search::Budget& budget) {
  constexpr std::size_t memory_bytes = std::size_t{4} << 20U;
  const Act act = search::make_player({.memory_bytes = memory_bytes})->act(game, budget.left());
  const Cell* const cell = std::get_if<Cell>(&act);
  if (cell == nullptr) return {{}, Motive::take_x};
  return {{*cell}, game.choices().empty() ? Motive::even_opening : Motive::take_o};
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
  if (hint.motive == Motive::take_x) return fmt::format("Swap: it {}.", motive_text(hint.motive));
  std::string text =
      fmt::format("Play {}: it {}.", move_text(hint.move, rules), motive_text(hint.motive));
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
