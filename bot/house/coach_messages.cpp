#include "bot/house/coach_messages.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>

#include "bot/coach/review_text.hpp"
#include "bot/house/messages.hpp"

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

/// `is_on_turn` says whether the side that it is for moves next.
Outlook outlook_of(const v1::Outlook& message, bool is_on_turn) {
  const int moves = static_cast<int>(std::min<std::uint32_t>(message.moves(), Ruleset::max_cells));
  for (const Value value : {Value::win, Value::draw, Value::loss}) {
    if (message.value() != written(value)) continue;
    return Outlook::proved(value, 2 * moves - ((value == Value::win) == is_on_turn ? 1 : 0));
  }
  return Outlook::estimated(std::isnan(message.score()) ? 0.5 : message.score());
}

}  // namespace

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
  constexpr int most_better = 7;
  v1::Analysis analysis;
  ReviewMessage& message = *analysis.mutable_review();
  message.set_summary(summary_text(review, past));
  message.set_first_ply(first_mistake(review, past));
  if (!review.empty()) write_decision(decision_of(review, past), *message.mutable_decision());
  for (const MoveReview& move : review) {
    ReviewMessage::Verdict& verdict = *message.add_verdicts();
    verdict.set_judgement(code_of<ReviewMessage::Judgement>(move.judgement()));
    *verdict.mutable_before() = outlook_message(move.before);
    *verdict.mutable_after() = outlook_message(move.after);
    verdict.set_mistake(move.mistake());
    if (move.mistake()) verdict.set_sureness(code_of<v1::Sureness>(move.sureness()));
    verdict.set_proven(move.proven());
    if (move.engines_choice) verdict.set_engines_choice(*move.engines_choice);
    verdict.set_text(verdict_text(move, past.game.rules()));
  }
  // Of hundreds of mistakes, the earliest go without their details.
  for (const MoveReview& move : std::views::reverse(review)) {
    if (analysis.ByteSizeLong() > most_answer_bytes) break;
    ReviewMessage::Verdict& verdict = *message.mutable_verdicts(move.ply - 1);
    add_cells(move.punishment, verdict.mutable_punishment());
    verdict.set_to_the_end(move.to_the_end);
    if (!move.mistake()) continue;
    verdict.set_better_count(static_cast<std::uint32_t>(move.best.size()));
    add_cells(move.best | std::views::take(most_better), verdict.mutable_better());
  }
  return analysis;
}

Refusable<MoveReview> finding_of(const v1::Study::Try& tried, const Game& game) {
  const ReviewMessage::Verdict& verdict = tried.finding();
  const auto played = wire::read(tried.played(), game);
  Game next = game;
  if (!played || !next.play_as_recorded(*played)) return bad_request("that move was not played");
  MoveReview finding{.ply = next.plies(),
                     .cell = *played,
                     .before = outlook_of(verdict.before(), true),
                     .after = outlook_of(verdict.after(), false)};
  for (const v1::Cell& better : verdict.better()) {
    if (const auto cell = wire::read(better, game)) finding.best.push_back(*cell);
  }
  for (const v1::Cell& answer : verdict.punishment()) {
    const auto cell = wire::read(answer, next);
    if (!cell || !next.play(*cell)) return bad_request("the verdict's line cannot be played");
    finding.punishment.push_back(*cell);
  }
  return finding;
}

v1::Analysis written(const Survey& survey, const Game& game, int count) {
  v1::Analysis analysis;
  v1::Analysis::Lines& message = *analysis.mutable_lines();
  message.set_settled(survey.settled);
  for (const ValuedLine& line : survey.lines) {
    if (message.lines_size() == count) break;
    v1::Analysis::Lines::Line& added = *message.add_lines();
    add_cells(line.moves, added.mutable_moves());
    *added.mutable_outlook() = outlook_message(line.outlook);
    added.set_to_the_end(line.outlook.proven() && ends_in_a_win(game, line.moves));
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
  message.set_to_the_end(attempt.to_the_end);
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

v1::Analysis::Puzzle written(const Puzzle& puzzle) {
  v1::Analysis::Puzzle message;
  *message.mutable_position()->mutable_ruleset() = wire::write(puzzle.game.rules());
  add_cells(puzzle.game.moves(), message.mutable_position()->mutable_moves());
  message.set_moves(puzzle.moves);
  *message.mutable_solution() = wire::write(puzzle.solution);
  add_cells(puzzle.line, message.mutable_line());
  return message;
}

}  // namespace inarow::bot
