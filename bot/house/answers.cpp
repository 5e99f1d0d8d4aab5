#include "bot/house/answers.hpp"

#include <optional>

namespace inarow::bot {
namespace {

/// For the questions that need no search.
std::optional<Reply> instant_reply_to(const v1::Question& question) {
  const v1::Study& study = question.study();
  if (question.has_drill()) return lesson_for(question.drill());
  if (study.has_board()) return board_for(study.board());
  if (study.has_puzzle()) return puzzle_for(study.puzzle());
  if (study.has_levels()) return levels_for(study.levels());
  return std::nullopt;
}

}  // namespace

void Answers::ask(const v1::Question& question, const OnReply& on_reply) {
  if (const auto withdrawn = open_.extract(question.replaces())) {
    withdrawn.mapped().coach->cancel(withdrawn.mapped().ticket);
  }
  if (question.drops() != 0)
    with_files([file = question.drops()](KeptFiles& files) { files.drop(file); });
  if (question.id() == 0) return;
  if (const auto reply = instant_reply_to(question)) return on_reply(*reply);
  const auto work = begin(question, [this, id = question.id(), on_reply](const Reply& reply) {
    open_.erase(id);
    on_reply(reply);
  });
  if (!work) return on_reply(tl::unexpected(work.error()));
  open_.emplace(question.id(), *work);
}

Refusable<Answers::Work> Answers::begin(const v1::Question& question, const OnReply& on_reply) {
  const v1::Study& study = question.study();
  const auto by = [&on_reply](Coach& coach, auto ask_for, const auto&... asked) {
    return ask_for(coach, asked..., on_reply).map([&coach](const Coach::Ticket& ticket) {
      return Work{&coach, ticket};
    });
  };
  if (question.has_hint()) return by(brief_, ask_for_hint, question.hint());
  if (question.has_review()) return by(reviews_, ask_for_review, question.review());
  if (study.has_lines()) return by(surveys_, ask_for_survey, study.lines());
  if (study.has_attempt()) return by(brief_, ask_for_attempt, study.attempt(), question.in_play());
  if (study.has_missed_wins()) return by(brief_, ask_for_missed_wins, study.missed_wins());
  if (question.file() == 0) return bad_request("the computer does not know that kind of question");
  const auto answer = [this, question](Analyst& /*analyst*/, search::Budget& /*budget*/) {
    return files_.answer(question.file(), question.study());
  };
  return Work{&filing_, filing_.ask(time_for_a_position, answer, on_reply)};
}

void Answers::drop_files() { with_files(&KeptFiles::clear); }

void Answers::with_files(const std::function<void(KeptFiles&)>& task) {
  const auto work = [this, task](Analyst& /*analyst*/, search::Budget& /*budget*/) {
    task(files_);
    return true;
  };
  filing_.ask(time_for_a_position, work, [](bool /*done*/) {});
}

}  // namespace inarow::bot
