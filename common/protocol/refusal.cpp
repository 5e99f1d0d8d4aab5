#include "common/protocol/refusal.hpp"

#include <tuple>

#include "common/rules/notation.hpp"

namespace inarow {
namespace {

std::pair<v1::ErrorCode, v1::Foul> codes_of(IllegalMove cause) {
  switch (cause) {
    case IllegalMove::off_board: return {v1::ERROR_CODE_OFF_BOARD, {}};
    case IllegalMove::occupied: return {v1::ERROR_CODE_OCCUPIED, {}};
    case IllegalMove::column_full: return {v1::ERROR_CODE_COLUMN_FULL, {}};
    case IllegalMove::floating: return {v1::ERROR_CODE_FLOATING, {}};
    case IllegalMove::overline: return {v1::ERROR_CODE_FORBIDDEN, v1::FOUL_OVERLINE};
    case IllegalMove::double_four: return {v1::ERROR_CODE_FORBIDDEN, v1::FOUL_DOUBLE_FOUR};
    case IllegalMove::double_three: return {v1::ERROR_CODE_FORBIDDEN, v1::FOUL_DOUBLE_THREE};
    case IllegalMove::no_such_choice: return {v1::ERROR_CODE_NOT_ALLOWED, {}};
    case IllegalMove::choice_needed: return {v1::ERROR_CODE_CHOICE_NEEDED, {}};
    case IllegalMove::outside_square: return {v1::ERROR_CODE_OUTSIDE_SQUARE, {}};
    case IllegalMove::bad_count: return {v1::ERROR_CODE_BAD_COUNT, {}};
    case IllegalMove::repeated_offer: return {v1::ERROR_CODE_REPEATED_OFFER, {}};
    case IllegalMove::not_offered: return {v1::ERROR_CODE_NOT_OFFERED, {}};
    case IllegalMove::game_over: break;
  }
  return {v1::ERROR_CODE_GAME_OVER, {}};
}

}  // namespace

std::string code_name(v1::ErrorCode code) {
  constexpr std::string_view prefix = "ERROR_CODE_";
  if (!v1::ErrorCode_IsValid(code)) return "unknown";
  return ascii_lower(v1::ErrorCode_Name(code)).substr(prefix.size());
}

tl::unexpected<Refusal> newer_client_needed() {
  return refuse(
      v1::ERROR_CODE_NEWER_CLIENT_NEEDED,
      "that game has a rule or a clock that this client does not know: a newer one is needed");
}

Refusal refusal_of(IllegalMove cause, const Act& act, const Game& game) {
  const auto [code, foul] = codes_of(cause);
  Refusal refusal{code, explain(cause, act, game), {.foul = foul}};
  RefusalDetails& details = refusal.details;
  if (const auto* const choice = std::get_if<OpeningChoice>(&act)) {
    if (choice->kind == ChoiceKind::offer) details.cell = choice->cell;
  } else {
    details.cell = std::get<Cell>(act);
  }
  if (cause == IllegalMove::outside_square) details.most = game.turn().square;
  if (cause == IllegalMove::repeated_offer) details.earlier = game.offer_like(*details.cell);
  if (cause == IllegalMove::bad_count) {
    details.least = 1;
    details.most = game.turn().most_offers;
  }
  return refusal;
}

RefusalDetails with_illegal_move(IllegalMove cause, RefusalDetails details) {
  details.cause = v1::CAUSE_ILLEGAL_MOVE;
  std::tie(details.move_code, details.foul) = codes_of(cause);
  return details;
}

Refusal refusal_of(Objection objection) {
  const auto code = [objection] {
    switch (objection) {
      case Objection::not_a_player: return v1::ERROR_CODE_NOT_YOUR_GAME;
      case Objection::game_over: return v1::ERROR_CODE_GAME_OVER;
      case Objection::no_offer: return v1::ERROR_CODE_NO_SUCH_OFFER;
      default: return v1::ERROR_CODE_NOT_ALLOWED;
    }
  }();
  return {code, std::string(to_string(objection))};
}

}  // namespace inarow
