#include "bot/house/messages.hpp"

#include <array>

#include "common/record/limits.hpp"
#include "common/record/written_game.hpp"
#include "common/rules/notation.hpp"
#include "common/text/unicode.hpp"

namespace inarow::bot {
namespace {

WrittenMove move_of(std::optional<Cell> cell, const Ruleset& rules) {
  if (!cell) return {.cell = failure("it has no row or no column")};
  return {.text = cell_name(*cell, rules), .cell = *cell};
}

void add_subtree(const Variations& tree, Variations::Node node, v1::Variations& message) {
  const int number = message.cells_size();
  for (const Variations::Node child : tree.children(node)) {
    message.add_parents(number);
    *message.add_cells() = wire::write(tree.cell(child));
    add_subtree(tree, child, message);
  }
}

}  // namespace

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

Read<void> check_sent_moves(int count) {
  if (count <= file_limits::sent_tree_moves) return {};
  return error_at(0,
                  "the variations have more than the limit of " +
                      std::to_string(file_limits::sent_tree_moves) + " moves",
                  {ReadFault::too_large});
}

Refusable<Variations> variations_of(const v1::Variations& message) {
  const auto rules = board_rules(message.ruleset());
  if (!rules) return tl::unexpected(rules.error());
  if (message.parents_size() != message.cells_size())
    return bad_request("each cell needs one parent");
  if (const auto fits = check_sent_moves(message.cells_size()); !fits)
    return tl::unexpected(refusal_for(fits.error()));
  std::vector<TreeMove> moves;
  moves.reserve(message.cells_size());
  for (int i = 0; i < message.cells_size(); ++i) {
    moves.push_back(
        {static_cast<int>(message.parents(i)), move_of(wire::read(message.cells(i)), *rules)});
  }
  return Variations::of(*rules, moves).map_error(refusal_for);
}

v1::Analysis written(const Variations& tree) {
  v1::Analysis analysis;
  *analysis.mutable_variations()->mutable_ruleset() = wire::write(tree.rules());
  add_subtree(tree, Variations::empty_board, *analysis.mutable_variations());
  return analysis;
}

}  // namespace inarow::bot
