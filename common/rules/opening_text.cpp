#include "common/rules/opening_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cctype>

#include "common/rules/notation.hpp"

namespace inarow {
namespace {

/// The two players, as a sentence calls them.
struct Cast {
  const BySide<std::string>& names;
  Side actor;
  std::optional<Side> reader;

  /// "bo places", or "Place" for the reader.
  std::string actor_does(std::string verb) const {
    if (reader != actor) return fmt::format("{} {}s", names[actor], verb);
    verb.front() = static_cast<char>(std::toupper(verb.front()));
    return verb;
  }

  std::string waiter(const char* you = "you") const {
    return reader == other(actor) ? you : names[other(actor)];
  }
};

/// " in the central 3x3 square (g7 to i9)", or nothing where the stone may go anywhere.
std::string where_in(const Game& game) {
  const int square = game.turn().square;
  if (square == 0) return {};
  return (square == 1 ? " on " : " in ") + square_text(square, game.rules());
}

std::string fifth_moves(int count) {
  return count == 1 ? "one fifth move" : fmt::format("{} fifth moves", count);
}

std::string placing_text(const Game& game, const Cast& cast) {
  const int number = game.plies() + 1;
  const bool is_one_of_several = game.neutral_plies() > number ||
                                 (game.acts() > 0 && game.history().back().step == Step::place);
  const std::string stone = is_one_of_several
                                ? fmt::format("stone {} of {}", number, game.neutral_plies())
                            : number == 1 ? "the first stone"
                                          : fmt::format("stone {}", number);
  const std::string where = where_in(game);
  return fmt::format("{} {}, an {}{}{}. {} will choose a colour, so it pays to keep things even.",
                     cast.actor_does("place"), stone, mark_of(game.to_move()),
                     where.empty() ? "" : ",", where, cast.waiter("You"));
}

std::string choosing_text(const Game& game, const Cast& cast) {
  const Turn turn = game.turn();
  const char own = mark_of(turn.colour);
  std::vector options{fmt::format("{} by swapping", mark_of(other(turn.colour)))};
  if (!turn.must_choose)
    options.push_back(fmt::format("{} by playing the next stone{}", own, where_in(game)));
  if (turn.allows(ChoiceKind::two))
    options.push_back(fmt::format("neither, by adding two stones for {} to choose", cast.waiter()));
  if (turn.allows(ChoiceKind::offer)) {
    options.push_back(fmt::format("{} by offering {} for {} to choose from", own,
                                  fifth_moves(turn.offer_count), cast.waiter()));
  }
  options.back().insert(0, "or ");
  std::string text = fmt::format("{} a colour: {}.", cast.actor_does("choose"),
                                 fmt::join(options, options.size() > 2 ? "; " : ", "));
  // A number that has been named bears on the choice.
  if (turn.most_offers > 0 && turn.offer_count > 0 && !turn.allows(ChoiceKind::offer))
    text += fmt::format(" X will have to offer {}.", fifth_moves(turn.offer_count));
  return text;
}

}  // namespace

std::string opening_text(const Game& game, const BySide<std::string>& names,
                         std::optional<Side> reader) {
  if (!game.in_opening()) return {};
  const Turn turn = game.turn();
  const Cast cast{names, turn.actor, reader};
  switch (turn.step) {
    case Step::place: return placing_text(game, cast);
    case Step::choose: return choosing_text(game, cast);
    case Step::count:
      return fmt::format(
          "{} how many fifth moves X must offer, from 1 to {}. O keeps the worst, so more "
          "are better for O. {} will then choose a colour.",
          cast.actor_does("name"), turn.most_offers, cast.waiter("You"));
    case Step::offer:
      if (turn.offer_count == 1)
        return fmt::format("{} one fifth move, which {} must keep.", cast.actor_does("offer"),
                           cast.waiter());
      return fmt::format(
          "{} fifth move {} of {}, anywhere. No two may be mirror images or rotations of "
          "each other. {} will keep one.",
          cast.actor_does("offer"), game.offers().size() + 1, turn.offer_count, cast.waiter("You"));
    case Step::keep:
      return fmt::format("{} one of the offers ({}) as X's stone, and then {} O.",
                         cast.actor_does("keep"), line_text(game.offers(), game.rules()),
                         reader == turn.actor ? "play" : "plays");
    case Step::move: break;
  }
  return fmt::format("{} stone {}, anywhere. {} will then offer {}.", cast.actor_does("play"),
                     game.plies() + 1, cast.waiter("You"), fifth_moves(turn.offer_count));
}

std::string cause_text(IllegalMove cause, const Act& act, const Game& game) {
  return breaks_the_opening(cause) ? explain(cause, act, game) : std::string(to_string(cause));
}

}  // namespace inarow
