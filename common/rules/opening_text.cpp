#include "common/rules/opening_text.hpp"

#include <fmt/format.h>

#include "common/rules/notation.hpp"

namespace inarow {
namespace {

/// " in the central 3x3 square (g7 to i9)", or nothing where the stone may go anywhere.
std::string where_in(const Game& game) {
  const int square = game.turn().square;
  if (square == 0) return {};
  return (square == 1 ? " on " : " in ") + square_text(square, game.rules());
}

std::string fifth_moves(int count) {
  return count == 1 ? "one fifth move" : fmt::format("{} fifth moves", count);
}

std::string placing_text(const Game& game, const std::string& actor, const std::string& waiter) {
  const int number = game.plies() + 1;
  const bool is_one_of_several = game.neutral_plies() > number ||
                                 (game.acts() > 0 && game.history().back().step == Step::place);
  const std::string stone = is_one_of_several
                                ? fmt::format("stone {} of {}", number, game.neutral_plies())
                            : number == 1 ? "the first stone"
                                          : fmt::format("stone {}", number);
  const std::string where = where_in(game);
  return fmt::format(
      "{} places {}, an {}{}{}. {} will choose a colour, so it pays to keep things even.", actor,
      stone, mark_of(game.to_move()), where.empty() ? "" : ",", where, waiter);
}

std::string choosing_text(const Game& game, const std::string& actor, const std::string& waiter) {
  const Turn turn = game.turn();
  const char own = mark_of(turn.colour);
  std::vector options{fmt::format("take {}", mark_of(other(turn.colour)))};
  if (!turn.must_choose)
    options.push_back(fmt::format("take {} and play it{}", own, where_in(game)));
  if (turn.allows(ChoiceKind::two))
    options.push_back(fmt::format("place two more stones and let {} choose", waiter));
  if (turn.allows(ChoiceKind::offer)) {
    options.push_back(fmt::format("take {} and offer {} for {} to choose from", own,
                                  fifth_moves(turn.offer_count), waiter));
  }
  options.back().insert(0, "or ");
  std::string text =
      fmt::format("{} chooses: {}.", actor, fmt::join(options, options.size() > 2 ? "; " : ", "));
  // A number that has been named bears on the choice.
  if (turn.most_offers > 0 && turn.offer_count > 0 && !turn.allows(ChoiceKind::offer))
    text += fmt::format(" X will have to offer {}.", fifth_moves(turn.offer_count));
  return text;
}

}  // namespace

std::string opening_text(const Game& game, const BySide<std::string>& names) {
  if (!game.in_opening()) return {};
  const Turn turn = game.turn();
  const std::string& actor = names[turn.actor];
  const std::string& waiter = names[other(turn.actor)];
  switch (turn.step) {
    case Step::place: return placing_text(game, actor, waiter);
    case Step::choose: return choosing_text(game, actor, waiter);
    case Step::count:
      return fmt::format(
          "{} names how many fifth moves X must offer, from 1 to {}. O keeps the worst, so more "
          "are better for O. {} will then choose a colour.",
          actor, turn.most_offers, waiter);
    case Step::offer:
      if (turn.offer_count == 1)
        return fmt::format("{} offers one fifth move, which {} must keep.", actor, waiter);
      return fmt::format(
          "{} offers fifth move {} of {}, anywhere. No two may be mirror images or rotations of "
          "each other. {} will keep one.",
          actor, game.offers().size() + 1, turn.offer_count, waiter);
    case Step::keep:
      return fmt::format("{} keeps one of the offers ({}) as X's stone, and then plays O.", actor,
                         line_text(game.offers(), game.rules()));
    case Step::move: break;
  }
  return fmt::format("{} plays stone {}, anywhere. {} will then offer {}.", actor, game.plies() + 1,
                     waiter, fifth_moves(turn.offer_count));
}

}  // namespace inarow
