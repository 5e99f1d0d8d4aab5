#include "common/play/actions.hpp"

namespace inarow {
namespace {

/// The objection of the first check that holds.
std::optional<Objection> first_of(std::initializer_list<std::pair<bool, Objection>> checks) {
  for (const auto& [holds, objection] : checks) {
    if (holds) return objection;
  }
  return std::nullopt;
}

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
    case GameAction::offer_draw: return first_of({{now.over, game_over}});
    case GameAction::abort:
      return first_of({{now.over, game_over},
                       {now.in_tournament, tournament_abort},
                       {now.has_moved(*seat), has_moved}});
    case GameAction::ask_takeback:
      return first_of({{now.in_tournament, tournament_offer},
                       {now.over, game_over},
                       {now.rated, rated_takeback},
                       {!now.has_moved(*seat), has_not_moved}});
    case GameAction::offer_rematch:
      return first_of({{now.in_tournament, tournament_offer},
                       {!now.over, rematch_too_early},
                       {now.followed, followed}});
    case GameAction::answer_offer:
      return first_of({{!now.offer || now.offer->by == seat, no_offer}});
    case GameAction::hint:
      return first_of(
          {{!now.against_computer || now.rated || now.over || now.game.actor() != seat, no_hints}});
    case GameAction::review: return first_of({{!now.over, review_too_early}});
    case GameAction::chat: break;
  }
  return std::nullopt;
}

GameActions available_actions(const Situation& now, std::optional<Side> seat) {
  GameActions available;
  for (int number = 0; number < game_action_count; ++number) {
    const auto action = static_cast<GameAction>(number);
    if (!objection_to(action, now, seat) && !leads_nowhere(action, now, seat))
      available.add(action);
  }
  return available;
}

}  // namespace inarow
