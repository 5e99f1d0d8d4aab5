#include "bot/house/answers.hpp"

#include <gtest/gtest.h>

#include "bot/house/coach_messages.hpp"
#include "bot/house/messages.hpp"
#include "tests/support/games.hpp"

namespace inarow::bot {
namespace {

class Answering : public testing::Test {
 protected:
  static v1::Position position_of(const Game& game) {
    v1::Position position;
    *position.mutable_ruleset() = wire::write(game.rules());
    add_cells(game.moves(), position.mutable_moves());
    return position;
  }

  /// Waits for the answer.
  Reply ask(v1::Question question) {
    question.set_id(100);
    Reply answer;
    answers.ask(question, [&](const Reply& reply) {
      answer = reply;
      loop.post([this] { loop.stop(); });
    });
    loop.run();
    return answer;
  }

  static v1::Question try_in_play(const Game& game, Cell cell) {
    v1::Question question;
    question.set_in_play(true);
    v1::Study::Try& tried = *question.mutable_study()->mutable_attempt();
    *tried.mutable_position() = position_of(game);
    *tried.mutable_cell() = wire::write(cell);
    tried.set_to_win(true);
    return question;
  }

  /// By a verdict that blames i9, has a15 as better, and punishes with `answer`.
  static v1::Question try_again(Cell cell, Cell answer) {
    v1::Question question;
    v1::Study::Try& tried = *question.mutable_study()->mutable_attempt();
    *tried.mutable_position() = position_of(test::game_of("gomoku", "h8 h9"));
    *tried.mutable_cell() = wire::write(cell);
    *tried.mutable_played() = wire::write(Cell{6, 8});
    *tried.mutable_finding()->add_better() = wire::write(Cell{0, 0});
    *tried.mutable_finding()->add_punishment() = wire::write(answer);
    return question;
  }

  EventLoop loop;
  Answers answers{loop};
};

TEST_F(Answering, AWithdrawnQuestionIsNeverAnswered) {
  v1::Question question;
  question.set_id(1);
  *question.mutable_study()->mutable_lines()->mutable_position() =
      position_of(test::game_of("gomoku", "h8 i9"));
  question.mutable_study()->mutable_lines()->set_time_ms(5000);
  const auto never_called = [](const Reply& /*reply*/) { ADD_FAILURE() << "it was answered"; };
  answers.ask(question, never_called);
  v1::Question withdrawal;
  withdrawal.set_replaces(1);
  answers.ask(withdrawal, never_called);
  question.mutable_study()->mutable_lines()->set_time_ms(1);
  EXPECT_TRUE(ask(question).value().has_lines());
}

TEST_F(Answering, TwelveFifthMovesCanBeAskedForUnderAnOpeningRule) {
  v1::Question question;
  v1::Study::Lines& wanted = *question.mutable_study()->mutable_lines();
  *wanted.mutable_position() = position_of(test::game_of("renju+soosyrv", "h8 h9 h7 h6"));
  wanted.set_count(12);
  wanted.set_time_ms(1);
  const v1::Analysis::Lines lines = ask(question).value().lines();
  Game game = test::game_of("renju+yamaguchi", "h8 h9 h7 count 12 h6");
  for (const auto& line : lines.lines())
    EXPECT_TRUE(game.act(OpeningChoice::offer_of(wire::read(line.moves(0)).value())));
  EXPECT_EQ(game.offers().size(), 12U);
}

TEST_F(Answering, APuzzleCanBeTriedEvenIfSomebodyIsPlayingIt) {
  const Puzzle puzzle = puzzles_for(test::rules_of("connect4")).front();
  EXPECT_TRUE(ask(try_in_play(puzzle.game, puzzle.solution)).value().has_attempt());
}

// A search would say the opposite of these two.
TEST_F(Answering, TheMoveThatAVerdictRecommendsIsRight) {
  EXPECT_TRUE(ask(try_again({0, 0}, {5, 5})).value().attempt().right());
}

TEST_F(Answering, TheMoveThatAVerdictBlamesIsWrongForItsReason) {
  const v1::Analysis::Attempt same = ask(try_again({6, 8}, {5, 5})).value().attempt();
  EXPECT_FALSE(same.right());
  EXPECT_EQ(wire::read(same.punishment(0)), (Cell{5, 5}));
}

TEST_F(Answering, AVerdictWithAnIllegalLineIsRefused) {
  EXPECT_EQ(ask(try_again({6, 8}, {7, 7})).error().reason, "the verdict's line cannot be played");
}

TEST_F(Answering, NoOtherPositionInPlayPassesForAPuzzle) {
  const Game game = test::game_of("connect4", "1 7 1 7 2 6");
  EXPECT_EQ(ask(try_in_play(game, game.landing(3))).error().reason, "that game is being played");
}

}  // namespace
}  // namespace inarow::bot
