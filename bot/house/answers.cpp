#include "bot/house/answers.hpp"

#include <algorithm>

#include "bot/house/messages.hpp"
#include "common/rules/notation.hpp"

namespace inarow::bot {
namespace {

constexpr std::uint32_t most_lines = 20;
constexpr std::uint32_t most_survey_ms = 5000;

Refusal senseless(const std::string& reason) { return {v1::ERROR_CODE_BAD_REQUEST, reason}; }

Refusable<Game> unfinished(const Game& game) {
  return still_open(game).map_error([](const std::string& reason) {
    return Refusal{v1::ERROR_CODE_BAD_REQUEST, reason, {.cause = v1::CAUSE_FINISHED}};
  });
}

bool goes_on_from_a_puzzle(const Game& game) {
  return std::ranges::any_of(puzzles_for(game.rules()), [&](const Puzzle& puzzle) {
    const std::vector<Cell>& start = puzzle.game.moves();
    return std::ranges::mismatch(start, game.moves()).in1 == start.end();
  });
}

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
  if (question.has_hint()) return hint(question.hint(), on_reply);
  if (question.has_review()) return review(question.review(), on_reply);
  if (study.has_lines()) return survey(study.lines(), on_reply);
  if (study.has_attempt()) return attempt(study.attempt(), question.in_play(), on_reply);
  if (study.has_missed_wins()) return find_missed_wins(study.missed_wins(), on_reply);
  if (!study.has_read() && !study.has_write()) {
    return bad_request("the computer does not know that kind of question");
  }
  // Thousands of moves would keep the loop from the house's games.
  const auto convert = [study](Analyst& /*analyst*/, search::Budget& /*budget*/) {
    return study.has_read() ? variations_in(study.read()) : sgf_for(study.write());
  };
  return Work{&brief_, brief_.ask(time_for_a_position, convert, on_reply)};
}

Refusable<Answers::Work> Answers::hint(const v1::Game& snapshot, const OnReply& on_reply) {
  return wire::replay(snapshot)
      .map_error(senseless)
      .and_then(unfinished)
      .map([&](const Game& game) {
        const auto tell = [on_reply, rules = game.rules(),
                           revision = snapshot.revision()](const Hint& hint) {
          v1::Analysis analysis = written(hint, rules);
          analysis.mutable_hint()->set_revision(revision);
          on_reply(analysis);
        };
        return Work{&brief_, brief_.hint(game, tell)};
      });
}

Refusable<Answers::Work> Answers::review(const v1::Game& snapshot, const OnReply& on_reply) {
  return past_game(snapshot).map_error(senseless).map([&](const PastGame& past) {
    const auto tell = [on_reply, past](const Review& review) { on_reply(written(review, past)); };
    return Work{&reviews_, reviews_.review(past, usual_review_time, [](int /*moves*/) {}, tell)};
  });
}

Refusable<Answers::Work> Answers::survey(const v1::Study::Lines& wanted, const OnReply& on_reply) {
  return game_of(wanted.position()).and_then(unfinished).map([&](const Game& game) {
    const auto count = static_cast<int>(std::clamp(wanted.count(), 1U, most_lines));
    const auto search = [game, count](Analyst& analyst, search::Budget& budget) {
      return written(survey_of(analyst, game, count, budget), count);
    };
    const Millis time{std::min(wanted.time_ms(), most_survey_ms)};
    return Work{&surveys_, surveys_.ask(time, search, on_reply)};
  });
}

Refusable<Answers::Work> Answers::attempt(const v1::Study::Try& tried, bool in_play,
                                          const OnReply& on_reply) {
  const auto game = game_of(tried.position()).and_then(unfinished);
  if (!game) return tl::unexpected(game.error());
  if (in_play && !goes_on_from_a_puzzle(*game)) return bad_request("that game is being played");
  const auto cell = wire::read(tried.cell(), *game);
  if (!cell) return bad_request("the move has no row or no column");
  if (const auto cause = game->check(*cell))
    return bad_request(explain(*cause, *cell, *game), with_illegal_move(*cause, {.cell = cell}));
  const auto tell = [on_reply](const Attempt& found) { on_reply(written(found)); };
  return Work{&brief_, brief_.attempt(*game, *cell, tried.to_win() ? Aim::win : Aim::mend, tell)};
}

Refusable<Answers::Work> Answers::find_missed_wins(const v1::Study::MissedWins& wanted,
                                                   const OnReply& on_reply) {
  const auto game = game_of(wanted.game());
  if (!game) return tl::unexpected(game.error());
  const auto side = wire::read(wanted.side());
  if (!side) return bad_request("say whose wins to look for");
  const auto opening = static_cast<int>(std::min<std::uint32_t>(wanted.opening(), game->plies()));
  const auto find = [past = PastGame{.game = *game, .set_plies = opening}, side](
                        Analyst& analyst, search::Budget& budget) {
    v1::Analysis analysis;
    v1::Analysis::MissedWins& missed = *analysis.mutable_missed_wins();
    for (const Puzzle& puzzle : missed_wins(analyst, past, *side, budget)) {
      *missed.add_puzzles() = written(puzzle);
    }
    return analysis;
  };
  return Work{&brief_, brief_.ask(time_for_a_position, find, on_reply)};
}

}  // namespace inarow::bot
