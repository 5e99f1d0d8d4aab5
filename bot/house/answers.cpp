#include "bot/house/answers.hpp"

#include "bot/coach/course.hpp"

namespace inarow::bot {
namespace {

v1::Outlook written(const Outlook& outlook) {
  v1::Outlook message;
  if (outlook.proven()) {
    message.set_value(outlook.value == Value::win    ? v1::Outlook::VALUE_WIN
                      : outlook.value == Value::draw ? v1::Outlook::VALUE_DRAW
                                                     : v1::Outlook::VALUE_LOSS);
  }
  if (outlook.score) message.set_score(static_cast<float>(*outlook.score));
  return message;
}

// The longest game's must fit the frame that a server takes.
v1::Analysis written(const Review& review, const PastGame& past) {
  constexpr int most_better = 7;
  v1::Analysis analysis;
  v1::Analysis::Review& message = *analysis.mutable_review();
  for (const MoveReview& move : review) {
    v1::Analysis::Review::Verdict& verdict = *message.add_verdicts();
    *verdict.mutable_after() = written(move.after);
    verdict.set_mistake(move.mistake());
    verdict.set_proven(move.proven());
    verdict.set_text(verdict_text(move, past.game.rules()));
    for (const Cell cell : move.best) {
      if (move.mistake() && verdict.better_size() < most_better)
        *verdict.add_better() = wire::write(cell);
    }
  }
  message.set_summary(summary_text(review, past));
  return analysis;
}

std::optional<v1::Analysis> lesson_for(const v1::Drill& drill) {
  if (std::cmp_greater_equal(drill.index(), Course::size())) return std::nullopt;
  Course course(static_cast<int>(drill.index()));
  v1::Analysis analysis;
  v1::Analysis::Lesson& lesson = *analysis.mutable_lesson();
  for (const v1::Cell& move : drill.moves()) {
    const auto cell = wire::read(move);
    if (!cell || course.solved() || lesson.slip()) return std::nullopt;
    const int before = course.game().plies();
    lesson.set_text(course.attempt(*cell));
    lesson.set_slip(course.game().plies() == before);
  }
  if (drill.hint() && !course.solved()) lesson.set_text(course.hint());
  lesson.set_drills(Course::size());
  lesson.set_title(course.title());
  lesson.set_task(course.task());
  lesson.set_solved(course.solved());
  for (const Cell cell : course.game().moves()) *lesson.add_moves() = wire::write(cell);
  for (const Cell cell : course.game().winning_cells()) *lesson.add_line() = wire::write(cell);
  return analysis;
}

}  // namespace

void Answers::ask(const v1::Question& question, const OnAnswer& on_answer) {
  if (question.has_drill()) return on_answer(lesson_for(question.drill()));
  const v1::Game& snapshot = question.has_hint() ? question.hint() : question.review();
  const auto past = past_game(snapshot);
  if (!past || (question.has_hint() && past->game.over())) return on_answer(std::nullopt);
  if (question.has_review()) {
    return reviews_.review(
        *past, usual_review_time, [](const MoveReview& /*move*/) {},
        [on_answer, past](const Review& review) { on_answer(written(review, *past)); });
  }
  hints_.hint(past->game, [on_answer, rules = past->game.rules(),
                           revision = snapshot.revision()](const Hint& hint) {
    v1::Analysis analysis;
    *analysis.mutable_hint()->mutable_cell() = wire::write(hint.move);
    analysis.mutable_hint()->set_text(hint_text(hint, rules));
    analysis.mutable_hint()->set_revision(revision);
    on_answer(analysis);
  });
}

}  // namespace inarow::bot
