#include "bot/house/messages.hpp"

#include <array>
#include <ranges>

#include "bot/coach/review_text.hpp"
#include "common/record/limits.hpp"
#include "common/record/written_game.hpp"
#include "common/rules/notation.hpp"
#include "common/text/unicode.hpp"

namespace inarow::bot {
namespace {

/// Under the frame that a server takes.
constexpr std::size_t most_answer_bytes = 60'000;

using ReviewMessage = v1::Analysis::Review;

v1::Outlook outlook_message(const Outlook& outlook) {
  v1::Outlook message;
  message.set_score(static_cast<float>(outlook.score));
  message.set_value(written(outlook.value));
  if (outlook.proven() && outlook.value != Value::draw) message.set_moves(outlook.moves());
  return message;
}

void write_decision(const Decision& decision, ReviewMessage::Decision& message) {
  message.set_kind(code_of<ReviewMessage::Decision::Kind>(decision.kind));
  if (decision.move == nullptr) return;
  message.set_side(wire::write(decision.side));
  message.set_ply(decision.move->ply);
  *message.mutable_cell() = wire::write(decision.move->cell);
  *message.mutable_outlook() = outlook_message(decision.move->outlook_for(decision.side));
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

v1::Outlook::Value written(Value value) {
  constexpr std::array codes{v1::Outlook::VALUE_LOSS, v1::Outlook::VALUE_DRAW,
                             v1::Outlook::VALUE_WIN, v1::Outlook::VALUE_UNSPECIFIED};
  return codes.at(static_cast<std::size_t>(value));
}

v1::Analysis written(const Hint& hint, const Ruleset& rules) {
  v1::Analysis analysis;
  v1::Analysis::Hint& message = *analysis.mutable_hint();
  if (hint.choice) {
    message.set_choice(wire::write(hint.choice->kind));
    message.set_count(hint.choice->count);
    add_cells(hint.offers, message.mutable_offers());
  } else {
    *message.mutable_cell() = wire::write(hint.move);
  }
  message.set_text(hint_text(hint, rules));
  message.set_motive(code_of<v1::Motive>(hint.motive));
  add_cells(hint.line, message.mutable_line());
  if (hint.tells_outlook()) *message.mutable_outlook() = outlook_message(hint.outlook);
  return analysis;
}

v1::Analysis written(const Review& review, const PastGame& past) {
  constexpr std::size_t most_better = 7;
  constexpr std::size_t longest_punishment = 15;
  v1::Analysis analysis;
  ReviewMessage& message = *analysis.mutable_review();
  message.set_summary(summary_text(review, past));
  if (!review.empty()) write_decision(decision_of(review, past), *message.mutable_decision());
  for (const MoveReview& move : review) {
    ReviewMessage::Verdict& verdict = *message.add_verdicts();
    verdict.set_judgement(code_of<ReviewMessage::Judgement>(move.judgement()));
    *verdict.mutable_before() = outlook_message(move.before);
    *verdict.mutable_after() = outlook_message(move.after);
    verdict.set_mistake(move.mistake());
    verdict.set_proven(move.proven());
    if (move.engines_choice) verdict.set_engines_choice(*move.engines_choice);
    verdict.set_text(verdict_text(move, past.game.rules()));
  }
  // Of hundreds of mistakes, the earliest go without their details.
  for (const MoveReview& move : std::views::reverse(review)) {
    if (!move.mistake() || analysis.ByteSizeLong() > most_answer_bytes) continue;
    ReviewMessage::Verdict& verdict = *message.mutable_verdicts(move.ply - 1);
    verdict.set_better_count(static_cast<std::uint32_t>(move.best.size()));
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
    *added.mutable_outlook() = outlook_message(line.outlook);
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
  *message.mutable_cell() = wire::write(attempt.cell);
  message.set_side(wire::write(attempt.mover()));
  if (attempt.fault) message.set_fault(code_of<v1::Analysis::Attempt::Fault>(*attempt.fault));
  if (attempt.motive) message.set_motive(code_of<v1::Motive>(*attempt.motive));
  if (attempt.fault == Attempt::Fault::worsens) {
    *message.mutable_before() = outlook_message(attempt.before);
  }
  if (attempt.fault != Attempt::Fault::illegal) {
    *message.mutable_after() = outlook_message(attempt.after);
  }
  add_cells(attempt.also_good, message.mutable_also_good());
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
