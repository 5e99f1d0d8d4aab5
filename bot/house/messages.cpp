#include "bot/house/messages.hpp"

#include <ranges>

#include "bot/coach/review_text.hpp"
#include "common/record/written_game.hpp"
#include "common/rules/notation.hpp"

namespace inarow::bot {
namespace {

/// Under the frame that a server takes.
constexpr std::size_t most_answer_bytes = 60'000;

v1::Outlook written(const Outlook& outlook) {
  v1::Outlook message;
  message.set_score(static_cast<float>(outlook.score));
  if (!outlook.proven()) return message;
  message.set_value(outlook.value == Value::win    ? v1::Outlook::VALUE_WIN
                    : outlook.value == Value::draw ? v1::Outlook::VALUE_DRAW
                                                   : v1::Outlook::VALUE_LOSS);
  if (outlook.value != Value::draw) message.set_moves(outlook.moves());
  return message;
}

WrittenMove move_of(std::optional<Cell> cell, const Ruleset& rules) {
  if (!cell) return {.cell = failure("it has no row or no column")};
  return {.text = cell_name(*cell, rules), .cell = *cell};
}

void add_first(std::size_t most, std::span<const Cell> cells,
               google::protobuf::RepeatedPtrField<v1::Cell>* field) {
  add_cells(cells.first(std::min(most, cells.size())), field);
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

Parsed<Ruleset> board_rules(const v1::Ruleset& rules) {
  const auto read = wire::read(rules);
  if (!read) return failure(read.error().reason);
  return read->without_opening();
}

Parsed<Game> game_of(const v1::Position& position) {
  return board_rules(position.ruleset()).and_then([&](const Ruleset& rules) -> Parsed<Game> {
    Game game(rules);
    for (const v1::Cell& cell : position.moves()) {
      const auto played = play_written(game, move_of(wire::read(cell, game), rules));
      if (!played) return failure(played.error().message);
    }
    return game;
  });
}

Parsed<Variations> variations_of(const v1::Variations& message) {
  const auto rules = board_rules(message.ruleset());
  if (!rules) return failure(rules.error());
  if (message.parents_size() != message.cells_size()) return failure("each cell needs one parent");
  std::vector<TreeMove> moves;
  moves.reserve(message.cells_size());
  for (int i = 0; i < message.cells_size(); ++i) {
    moves.push_back(
        {static_cast<int>(message.parents(i)), move_of(wire::read(message.cells(i)), *rules)});
  }
  return Variations::of(*rules, moves).map_error(&ReadError::message);
}

v1::Analysis written(const Review& review, const PastGame& past) {
  constexpr std::size_t most_better = 7;
  constexpr std::size_t longest_punishment = 15;
  v1::Analysis analysis;
  v1::Analysis::Review& message = *analysis.mutable_review();
  message.set_summary(summary_text(review, past));
  for (const MoveReview& move : review) {
    v1::Analysis::Review::Verdict& verdict = *message.add_verdicts();
    *verdict.mutable_after() = written(move.after);
    verdict.set_mistake(move.mistake());
    verdict.set_proven(move.proven());
    verdict.set_text(verdict_text(move, past.game.rules()));
  }
  // Of hundreds of mistakes, the earliest go without their details.
  for (const MoveReview& move : std::views::reverse(review)) {
    if (!move.mistake() || analysis.ByteSizeLong() > most_answer_bytes) continue;
    v1::Analysis::Review::Verdict& verdict = *message.mutable_verdicts(move.ply - 1);
    add_first(most_better, move.best, verdict.mutable_better());
    add_first(longest_punishment, move.punishment, verdict.mutable_punishment());
  }
  return analysis;
}

v1::Analysis written(const Survey& survey, int count) {
  v1::Analysis analysis;
  v1::Analysis::Lines& message = *analysis.mutable_lines();
  message.set_settled(survey.settled);
  for (const ValuedLine& line : survey.lines) {
    if (message.lines_size() == count) break;
    v1::Analysis::Lines::Line& added = *message.add_lines();
    add_cells(line.moves, added.mutable_moves());
    *added.mutable_outlook() = written(line.outlook);
  }
  return analysis;
}

v1::Analysis written(const Attempt& attempt) {
  v1::Analysis analysis;
  v1::Analysis::Attempt& message = *analysis.mutable_attempt();
  message.set_right(attempt.right);
  message.set_solved(attempt.solved);
  if (attempt.reply) *message.mutable_reply() = wire::write(*attempt.reply);
  message.set_text(attempt.text);
  add_cells(attempt.punishment, message.mutable_punishment());
  return analysis;
}

v1::Analysis written(const Variations& tree) {
  v1::Analysis analysis;
  *analysis.mutable_variations()->mutable_ruleset() = wire::write(tree.rules());
  add_subtree(tree, Variations::empty_board, *analysis.mutable_variations());
  return analysis;
}

v1::Analysis::Puzzle written(const Puzzle& puzzle) {
  v1::Analysis::Puzzle message;
  *message.mutable_position()->mutable_ruleset() = wire::write(puzzle.game.rules());
  add_cells(puzzle.game.moves(), message.mutable_position()->mutable_moves());
  message.set_moves(puzzle.moves);
  *message.mutable_solution() = wire::write(puzzle.solution);
  return message;
}

}  // namespace inarow::bot
