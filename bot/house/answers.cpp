#include "bot/house/answers.hpp"

#include <algorithm>

#include "bot/house/messages.hpp"
#include "common/rules/notation.hpp"

namespace inarow::bot {
namespace {

constexpr std::uint32_t most_lines = 20;
constexpr std::uint32_t most_survey_ms = 5000;

Parsed<Game> open_game_of(const v1::Position& position) {
  return game_of(position).and_then(still_open);
}

}  // namespace

void Answers::ask(const v1::Question& question, const OnReply& on_reply) {
  if (const auto replaced = open_surveys_.extract(question.replaces())) {
    surveys_.cancel(replaced.mapped());
  }
  if (question.has_drill()) return on_reply(lesson_for(question.drill()));
  const Parsed<void> taken = question.has_study()  ? study(question, on_reply)
                             : question.has_hint() ? hint(question.hint(), on_reply)
                                                   : review(question.review(), on_reply);
  if (!taken) on_reply(failure(taken.error()));
}

Parsed<void> Answers::hint(const v1::Game& snapshot, const OnReply& on_reply) {
  return wire::replay(snapshot).and_then(still_open).map([&](const Game& game) {
    brief_.hint(game,
                [on_reply, rules = game.rules(), revision = snapshot.revision()](const Hint& hint) {
                  v1::Analysis analysis;
                  *analysis.mutable_hint()->mutable_cell() = wire::write(hint.move);
                  analysis.mutable_hint()->set_text(hint_text(hint, rules));
                  analysis.mutable_hint()->set_revision(revision);
                  on_reply(analysis);
                });
  });
}

Parsed<void> Answers::review(const v1::Game& snapshot, const OnReply& on_reply) {
  return past_game(snapshot).map([&](const PastGame& past) {
    reviews_.review(
        past, usual_review_time, [](int /*moves*/) {},
        [on_reply, past](const Review& review) { on_reply(written(review, past)); });
  });
}

Parsed<void> Answers::study(const v1::Question& question, const OnReply& on_reply) {
  const v1::Study& study = question.study();
  switch (study.body_case()) {
    case v1::Study::kBoard: on_reply(board_for(study.board())); return {};
    case v1::Study::kPuzzle: on_reply(puzzle_for(study.puzzle())); return {};
    case v1::Study::kLevels: on_reply(levels_for(study.levels())); return {};
    case v1::Study::kLines: return survey(question, on_reply);
    case v1::Study::kAttempt: return attempt(study.attempt(), on_reply);
    case v1::Study::kMissedWins: return find_missed_wins(study.missed_wins(), on_reply);
    // Thousands of moves would keep the loop from the house's games.
    case v1::Study::kRead:
    case v1::Study::kWrite:
      brief_.ask(
          time_for_a_position,
          [study](Analyst& /*analyst*/, search::Budget& /*budget*/) {
            return study.has_read() ? variations_in(study.read()) : sgf_for(study.write());
          },
          on_reply);
      return {};
    case v1::Study::BODY_NOT_SET: break;
  }
  return failure("the computer does not know that kind of question");
}

Parsed<void> Answers::survey(const v1::Question& question, const OnReply& on_reply) {
  const v1::Study::Lines& wanted = question.study().lines();
  return open_game_of(wanted.position()).map([&](const Game& game) {
    const auto count = static_cast<int>(std::clamp(wanted.count(), 1U, most_lines));
    open_surveys_[question.id()] = surveys_.ask(
        Millis{std::min(wanted.time_ms(), most_survey_ms)},
        [game, count](Analyst& analyst, search::Budget& budget) {
          return written(survey_of(analyst, game, count, budget), count);
        },
        [this, id = question.id(), on_reply](const v1::Analysis& lines) {
          open_surveys_.erase(id);
          on_reply(lines);
        });
  });
}

Parsed<void> Answers::attempt(const v1::Study::Try& tried, const OnReply& on_reply) {
  const auto game = open_game_of(tried.position());
  if (!game) return failure(game.error());
  const auto cell = wire::read(tried.cell(), *game);
  if (!cell) return failure("the move has no row or no column");
  if (const auto cause = game->check(*cell)) return failure(explain(*cause, *cell, game->rules()));
  brief_.attempt(*game, *cell, tried.to_win() ? Aim::win : Aim::mend,
                 [on_reply](const Attempt& found) { on_reply(written(found)); });
  return {};
}

Parsed<void> Answers::find_missed_wins(const v1::Study::MissedWins& wanted,
                                       const OnReply& on_reply) {
  const auto game = game_of(wanted.game());
  if (!game) return failure(game.error());
  const auto side = wire::read(wanted.side());
  if (!side) return failure("say whose wins to look for");
  const auto opening = static_cast<int>(std::min<std::uint32_t>(wanted.opening(), game->plies()));
  brief_.ask(
      time_for_a_position,
      [past = PastGame{.game = *game, .set_plies = opening}, side](Analyst& analyst,
                                                                   search::Budget& budget) {
        v1::Analysis analysis;
        v1::Analysis::MissedWins& missed = *analysis.mutable_missed_wins();
        for (const Puzzle& puzzle : missed_wins(analyst, past, *side, budget)) {
          *missed.add_puzzles() = written(puzzle);
        }
        return analysis;
      },
      on_reply);
  return {};
}

}  // namespace inarow::bot
