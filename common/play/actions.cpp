#include "common/play/actions.hpp"

namespace inarow {
namespace {

/// The computer takes no draw, nobody reads chat there or at a cleared table, an empty board has
/// nothing to review, and an offer that is open need not be made again.
bool leads_nowhere(GameAction action, const Situation& now, std::optional<Side> seat) {
  if (now.against_computer && (action == GameAction::offer_draw || action == GameAction::chat))
    return true;
  if (action == GameAction::review) return now.game.plies() == 0;
  if (now.closed && action == GameAction::chat) return true;
  if (!now.offer || action != action_that_offers(now.offer->kind)) return false;
  // Two players who each want their own move back do not want the same thing.
  return now.offer->by == seat || action != GameAction::ask_takeback;
}

}  // namespace

std::string_view to_string(Objection objection) {
  switch (objection) {
    case Objection::not_a_player: return "you are not playing in that game";
    case Objection::game_over: return "the game is already over";
    case Objection::rematch_too_early: return "a rematch can be offered once the game is over";
    case Objection::review_too_early: return "a game can be reviewed once it is over";
    case Objection::tournament_abort:
      return "a tournament game cannot be aborted: resign or offer a draw";
    case Objection::tournament_offer: return "a tournament has no takebacks or rematches";
    case Objection::rated_takeback: return "a rated game has no takebacks";
    case Objection::has_moved:
      return "you have moved, so the game cannot be aborted: resign or offer a draw";
    case Objection::has_not_moved: return "you have no move to take back";
    case Objection::followed: return "the next game has already begun";
    case Objection::no_offer: return "that offer is not open to you";
    case Objection::no_hints: break;
  }
  return "hints are for your own turn in a casual game against the computer";
}

std::optional<Objection> objection_to(GameAction action, const Situation& now,
                                      std::optional<Side> seat) {
  using enum Objection;
  if (!seat && action != GameAction::review) return not_a_player;
  switch (action) {
    case GameAction::resign:
    case GameAction::offer_draw:
      if (now.over) return game_over;
      break;
    case GameAction::abort:
      if (now.over) return game_over;
      if (now.in_tournament) return tournament_abort;
      if (now.has_moved(*seat)) return has_moved;
      break;
    case GameAction::ask_takeback:
      if (now.in_tournament) return tournament_offer;
      if (now.over) return game_over;
      if (now.rated) return rated_takeback;
      if (!now.has_moved(*seat)) return has_not_moved;
      break;
    case GameAction::offer_rematch:
      if (now.in_tournament) return tournament_offer;
      if (!now.over) return rematch_too_early;
      if (now.followed) return followed;
      break;
    case GameAction::answer_offer:
      if (!now.offer || now.offer->by == seat) return no_offer;
      break;
    case GameAction::hint:
      if (!now.against_computer || now.rated || now.over || now.game.actor() != seat)
        return no_hints;
      break;
    case GameAction::review:
      if (!now.over) return review_too_early;
      break;
    case GameAction::chat: break;
  }
  return std::nullopt;
}

// The server asks this a few times for each move. Inlined and unrolled, it is a handful of tests.
[[gnu::flatten]] GameActions available_actions(const Situation& now, std::optional<Side> seat) {
  GameActions available;
#pragma GCC unroll 16
  for (int number = 0; number < game_action_count; ++number) {
    const auto action = static_cast<GameAction>(number);
    if (!objection_to(action, now, seat) && !leads_nowhere(action, now, seat))
      available.add(action);
  }
  return available;
}

}  // namespace inarow
