#include "bot/house/coach_questions.hpp"

#include <algorithm>

#include "bot/house/coach_messages.hpp"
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

}  // namespace

Asked ask_for_hint(Coach& coach, const v1::Game& snapshot, const OnReply& on_reply) {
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
        return coach.hint(game, tell);
      });
}

Asked ask_for_review(Coach& coach, const v1::Game& snapshot, const OnReply& on_reply) {
  return past_game(snapshot).map_error(senseless).map([&](const PastGame& past) {
    const auto tell = [on_reply, past](const Review& review) { on_reply(written(review, past)); };
    return coach.review(past, usual_review_time, [](int /*moves*/) {}, tell);
  });
}

Asked ask_for_survey(Coach& coach, const v1::Study::Lines& wanted, const OnReply& on_reply) {
  return game_of(wanted.position()).and_then(unfinished).map([&](const Game& game) {
    const auto count = static_cast<int>(std::clamp(wanted.count(), 1U, most_lines));
    const auto search = [game, count](Analyst& analyst, search::Budget& budget) {
      return written(survey_of(analyst, game, count, budget), game, count);
    };
    const Millis time{std::min(wanted.time_ms(), most_survey_ms)};
    return coach.ask(time, search, on_reply);
  });
}

Asked ask_for_attempt(Coach& coach, const v1::Study::Try& tried, bool in_play,
                      const OnReply& on_reply) {
  const auto game = game_of(tried.position()).and_then(unfinished);
  if (!game) return tl::unexpected(game.error());
  if (in_play && !goes_on_from_a_puzzle(*game)) return bad_request("that game is being played");
  const auto cell = wire::read(tried.cell(), *game);
  if (!cell) return bad_request("the move has no row or no column");
  if (const auto cause = game->check(*cell))
    return bad_request(explain(*cause, *cell, *game), with_illegal_move(*cause, {.cell = cell}));
  const auto tell = [on_reply](const Attempt& found) { on_reply(written(found)); };
  if (tried.to_win() || !tried.has_finding())
    return coach.attempt(*game, *cell, tried.to_win() ? Aim::win : Aim::mend, std::nullopt, tell);
  return finding_of(tried, *game).map([&](const MoveReview& finding) {
    return coach.attempt(*game, *cell, Aim::mend, finding, tell);
  });
}

Asked ask_for_missed_wins(Coach& coach, const v1::Study::MissedWins& wanted,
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
  return coach.ask(time_for_a_position, find, on_reply);
}

}  // namespace inarow::bot
