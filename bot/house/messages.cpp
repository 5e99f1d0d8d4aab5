#include "bot/house/messages.hpp"

#include <array>

#include "common/record/written_game.hpp"
#include "common/rules/notation.hpp"
#include "common/text/unicode.hpp"

namespace inarow::bot {

WrittenMove move_of(std::optional<Cell> cell, const Ruleset& rules) {
  if (!cell) return {.cell = failure("it has no row or no column")};
  return {.text = cell_name(*cell, rules), .cell = *cell};
}

Refusal refusal_for(const ReadError& error) {
  constexpr std::size_t most_quoted = 40;
  // In the order of ReadFault::Kind.
  constexpr std::array causes{v1::CAUSE_UNREADABLE, v1::CAUSE_UNSUPPORTED, v1::CAUSE_NOT_TEXT,
                              v1::CAUSE_CUT_SHORT,  v1::CAUSE_TOO_LARGE,   v1::CAUSE_AFTER_FOUL,
                              v1::CAUSE_OUT_OF_TURN};
  const ReadFault& fault = error.fault;
  const RefusalDetails details{.cause = causes.at(fault.kind),
                               .words = printable(fault.text, most_quoted),
                               .line = error.line,
                               .ply = fault.ply};
  const std::string place = error.line > 0 ? "line " + std::to_string(error.line) + ": " : "";
  return {v1::ERROR_CODE_BAD_REQUEST, place + error.message,
          fault.illegal ? with_illegal_move(*fault.illegal, details) : details};
}

Refusable<Ruleset> board_rules(const v1::Ruleset& rules) {
  return wire::read(rules).map(&Ruleset::without_opening);
}

Refusable<Game> game_of(const v1::Position& position) {
  return board_rules(position.ruleset()).and_then([&](const Ruleset& rules) -> Refusable<Game> {
    Game game(rules);
    for (const v1::Cell& cell : position.moves()) {
      const auto played = play_written(game, move_of(wire::read(cell, game), rules));
      if (!played) return tl::unexpected(refusal_for(played.error()));
    }
    return game;
  });
}

}  // namespace inarow::bot
