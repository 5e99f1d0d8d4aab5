#include <gmock/gmock.h>

#include <map>

#include "bot/coach/course.hpp"
#include "bot/coach/review_text.hpp"
#include "bot/house/coach_messages.hpp"
#include "bot/house/messages.hpp"
#include "bot/house/quick_answers.hpp"
#include "common/rules/notation.hpp"
#include "tests/support/games.hpp"

namespace inarow::bot {
namespace {

using testing::ElementsAre;
using WireAttempt = v1::Analysis::Attempt;
using WireLesson = v1::Analysis::Lesson;
using WireReview = v1::Analysis::Review;

/// On the tic-tac-toe board.
std::string named(const v1::Cell& cell) { return cell_name(wire::read(cell).value(), {}); }

std::string named(const google::protobuf::RepeatedPtrField<v1::Cell>& cells) {
  std::string names;
  for (const v1::Cell& cell : cells) names += (names.empty() ? "" : " ") + named(cell);
  return names;
}

class Codes : public testing::Test {
 protected:
  v1::Analysis::Hint hint(std::string_view rules, const std::string& moves) {
    const Game game = test::game_of(rules, moves);
    search::Budget budget({.nodes = 20'000});
    return written(hint_for(analyst, game, budget), game.rules()).hint();
  }

  WireReview review(const PastGame& past) {
    search::Budget budget({});
    return written(review_game(analyst, past, budget), past).review();
  }

  WireReview review(const std::string& moves, std::optional<Ending> ending = {}) {
    return review({.game = test::game_of("tictactoe", moves), .ending = ending});
  }

  static std::vector<WireReview::Judgement> judgements(const WireReview& review) {
    std::vector<WireReview::Judgement> all;
    for (const WireReview::Verdict& verdict : review.verdicts()) all.push_back(verdict.judgement());
    return all;
  }

  WireAttempt attempt(const std::string& moves, std::string_view cell, Aim aim,
                      std::string_view rules = "tictactoe") {
    const Game game = test::game_of(rules, moves);
    search::Budget budget({.nodes = 20'000});
    return written(judge_attempt(analyst, game, parse_cell(cell, game).value(), aim, budget))
        .attempt();
  }

  static WireLesson lesson(int index, const std::vector<Cell>& moves, bool hint = false) {
    v1::Drill drill;
    drill.set_index(index);
    add_cells(moves, drill.mutable_moves());
    drill.set_hint(hint);
    return lesson_for(drill).value().lesson();
  }

  static v1::Analysis::Board board(const Game& game) {
    v1::Position position;
    *position.mutable_ruleset() = wire::write(game.rules());
    add_cells(game.moves(), position.mutable_moves());
    return board_for(position).value().board();
  }

  Analyst analyst{{.memory_bytes = std::size_t{4} << 20U}};
};

TEST_F(Codes, EachEnumEndsWhereTheProtocolsDoes) {
  EXPECT_EQ(code_of<v1::Motive>(Motive::worst_offer), v1::Motive_MAX);
  EXPECT_EQ(code_of<v1::Foul>(Foul::double_three), v1::Foul_MAX);
  EXPECT_EQ(code_of<WireReview::Judgement>(Judgement::wins), WireReview::Judgement_MAX);
  EXPECT_EQ(code_of<WireReview::Decision::Kind>(Decision::Kind::lost_by_move),
            WireReview::Decision::Kind_MAX);
  EXPECT_EQ(code_of<WireAttempt::Fault>(Attempt::Fault::illegal), WireAttempt::Fault_MAX);
  EXPECT_EQ(Course::size(), WireLesson::Topic_MAX);
}

TEST_F(Codes, AHintHasItsMotive) {
  EXPECT_EQ(hint("tictactoe", "1 4 2 5").motive(), v1::MOTIVE_WIN);
  EXPECT_EQ(hint("tictactoe", "1 5 2").motive(), v1::MOTIVE_BLOCK);
  EXPECT_EQ(hint("tictactoe", "5 2 1 9").motive(), v1::MOTIVE_FORK);
  EXPECT_EQ(hint("tictactoe", "1 5 9").motive(), v1::MOTIVE_STOP_FORK);
  EXPECT_EQ(hint("tictactoe", "1").motive(), v1::MOTIVE_CENTRE);
  EXPECT_EQ(hint("tictactoe", "5").motive(), v1::MOTIVE_CORNER);
  EXPECT_EQ(hint("tictactoe+pie", "").motive(), v1::MOTIVE_EVEN_OPENING);
}

TEST_F(Codes, EachStepOfAnOpeningHasAHint) {
  const auto take_x = hint("renju+rif", "h8 h9 i9");
  EXPECT_EQ(take_x.choice(), v1::CHOICE_SWAP);
  EXPECT_FALSE(take_x.has_cell());
  EXPECT_EQ(take_x.text(), "Swap: it takes X, which looks the better colour.");
  const auto take_o = hint("renju+soosyrv", "h8 i9 f6 i8 count 8");
  EXPECT_EQ(take_o.choice(), v1::CHOICE_SWAP);
  EXPECT_EQ(take_o.motive(), v1::MOTIVE_TAKE_B);

  EXPECT_EQ(hint("renju+taraguchi", "").text(), "Play h8: it looks like a way to an even opening.");
  EXPECT_EQ(hint("renju+taraguchi", "h8").motive(), v1::MOTIVE_EVEN_OPENING);
  EXPECT_FALSE(hint("renju+rif", "h8 h9 i9 swap").has_outlook());

  const auto count = hint("renju+soosyrv", "h8 h9 i9 a1");
  EXPECT_EQ(count.choice(), v1::CHOICE_COUNT);
  EXPECT_EQ(count.count(), 8U);
  EXPECT_EQ(count.text(), "Choose count 8: it is the number that makes the game most even.");

  const auto keep = hint("renju+rif", "h8 i9 f6 i8 offer i7 offer a15");
  EXPECT_EQ(keep.motive(), v1::MOTIVE_WORST_OFFER);
  EXPECT_EQ(keep.text(), "Keep a15: it is the offer that looks worst for X.");
}

TEST_F(Codes, AHintHasAllTheOffersThatAreStillToBeMade) {
  const std::string acts = "h8 h9 h7 count 4 h6 offer g9";
  const auto offers = hint("renju+yamaguchi", acts);
  EXPECT_EQ(offers.choice(), v1::CHOICE_OFFER);
  EXPECT_EQ(offers.motive(), v1::MOTIVE_BEST_OFFERS);
  EXPECT_THAT(offers.text(),
              testing::MatchesRegex("Offer [a-o][0-9]+, [a-o][0-9]+ and [a-o][0-9]+: "
                                    "they are X's best fifth moves."));
  Game game = test::game_of("renju+yamaguchi", acts);
  for (const v1::Cell& cell : offers.offers())
    EXPECT_TRUE(game.act(OpeningChoice::offer_of(wire::read(cell).value())));
  EXPECT_EQ(game.turn().step, Step::keep);
  EXPECT_THAT(hint("renju+rif", "h8 h9 h7 h6 offer g9").text(),
              testing::EndsWith(": it is the best fifth move that X has left."));
}

TEST_F(Codes, ABoardNamesItsOpeningWhateverTheRuleAndTheChoices) {
  const auto kagetsu = board(test::game_of("renju+rif", "h8 h9 i9 g7 offer i7 offer j8 j8 g8"));
  EXPECT_EQ(kagetsu.named().code(), "D4");
  EXPECT_EQ(kagetsu.named().name(), "Kagetsu");
  EXPECT_FALSE(board(test::game_of("renju", "h8 h9")).has_named());
  EXPECT_FALSE(board(test::game_of("gomoku", "h8 h9 i9")).has_named());
}

TEST_F(Codes, AHintHasAnOutlookAndALineOnlyWhereTheyAddSomething) {
  EXPECT_FALSE(hint("tictactoe", "1 4 2 5").has_outlook());
  EXPECT_FALSE(hint("tictactoe+pie", "").has_outlook());
  const auto fork = hint("tictactoe", "5 2 1 9");
  EXPECT_EQ(fork.outlook().value(), v1::Outlook::VALUE_WIN);
  EXPECT_EQ(fork.outlook().moves(), 2U);
  EXPECT_EQ(fork.line_size(), 0);
  const auto guess = hint("gomoku", "h8");
  EXPECT_EQ(guess.outlook().value(), v1::Outlook::VALUE_UNSPECIFIED);
  EXPECT_TRUE(guess.outlook().has_score());
  ASSERT_GT(guess.line_size(), 1);
  EXPECT_EQ(wire::read(guess.line(0)), wire::read(guess.cell()));
}

TEST_F(Codes, AReviewJudgesEachMove) {
  const WireReview found = review("1 2 3 5 7 8");
  EXPECT_THAT(judgements(found),
              ElementsAre(WireReview::JUDGEMENT_HOLDS_DRAW, WireReview::JUDGEMENT_DRAW_TO_LOSS,
                          WireReview::JUDGEMENT_WIN_TO_DRAW, WireReview::JUDGEMENT_HOLDS_DRAW,
                          WireReview::JUDGEMENT_DRAW_TO_LOSS, WireReview::JUDGEMENT_WINS));
  EXPECT_EQ(found.verdicts(2).before().value(), v1::Outlook::VALUE_WIN);
  EXPECT_EQ(found.verdicts(2).better_count(), 3U);
  // X leaves the top row unfinished, and the middle one unblocked.
  EXPECT_EQ(judgements(review("1 4 2 5 9")).back(), WireReview::JUDGEMENT_WIN_TO_LOSS);
  EXPECT_THAT(judgements(review({.game = test::game_of("tictactoe", "5 2 1 9"), .set_plies = 2})),
              ElementsAre(WireReview::JUDGEMENT_OPENING, WireReview::JUDGEMENT_OPENING,
                          WireReview::JUDGEMENT_KEEPS_WIN, WireReview::JUDGEMENT_ALREADY_LOST));
}

TEST_F(Codes, AnEstimateIsOnlyLikely) {
  const PastGame past{test::game_of("gomoku", "h8 a1")};
  const Review guessed{{1, {7, 7}, Outlook::estimated(0.6), Outlook::estimated(0.55)},
                       {2, {14, 0}, Outlook::estimated(0.45), Outlook::estimated(0.05)}};
  EXPECT_THAT(
      judgements(written(guessed, past).review()),
      ElementsAre(WireReview::JUDGEMENT_LIKELY_SOUND, WireReview::JUDGEMENT_LIKELY_MISTAKE));
}

TEST_F(Codes, AReviewSaysWhatDecidedTheGame) {
  using Found = WireReview::Decision;
  const Found lost = review("1 2 3 5 7 8").decision();
  EXPECT_EQ(lost.kind(), Found::KIND_LOSING_MOVE);
  EXPECT_EQ(lost.side(), v1::SIDE_A);
  EXPECT_EQ(lost.ply(), 5U);
  EXPECT_EQ(named(lost.cell()), "a1");

  const Found resigned = review("5 2", Ending{Result::b_wins, Reason::resign}).decision();
  EXPECT_EQ(resigned.kind(), Found::KIND_OFF_THE_BOARD);
  EXPECT_EQ(resigned.side(), v1::SIDE_A);
  EXPECT_EQ(resigned.outlook().value(), v1::Outlook::VALUE_WIN);

  EXPECT_EQ(review("5 2 8", Ending{Result::draw, Reason::agreement}).decision().kind(),
            Found::KIND_WIN_SLIPPED);
  EXPECT_EQ(review("5 1 9 3 2 8 4 6 7").decision().kind(), Found::KIND_NOT_FOUND);
  EXPECT_EQ(review({test::game_of("4x4x3", "b2 a1 c2 a2 d2")}).decision().kind(),
            Found::KIND_LOST_FROM_START);
  const PastGame set{.game = test::game_of("tictactoe", "6 8 9 3 5 1 4"), .set_plies = 2};
  EXPECT_EQ(review(set).decision().kind(), Found::KIND_LOST_IN_OPENING);
  EXPECT_FALSE(review("").has_decision());
}

TEST_F(Codes, AWrongAttemptHasItsFault) {
  const WireAttempt edge = attempt("5", "b3", Aim::mend);
  EXPECT_EQ(edge.fault(), WireAttempt::FAULT_LOSES);
  EXPECT_EQ(edge.side(), v1::SIDE_B);
  EXPECT_EQ(named(edge.cell()), "b3");
  EXPECT_EQ(edge.after().value(), v1::Outlook::VALUE_LOSS);
  EXPECT_EQ(attempt("5 2", "b1", Aim::win).fault(), WireAttempt::FAULT_ONLY_DRAWS);
  EXPECT_EQ(attempt("h8 i9", "h9", Aim::win, "gomoku").fault(), WireAttempt::FAULT_NO_WIN_FOUND);
}

TEST_F(Codes, ARightAttemptHasAMotiveOnlyIfItIsWorthTelling) {
  const WireAttempt fork = attempt("5 2 1 9", "a1", Aim::win);
  EXPECT_EQ(fork.text(), "Right: a1, which makes a fork, two ways to win at once. O answers " +
                             named(fork.reply()) + ". You win within 1 move.");
  EXPECT_EQ(fork.fault(), WireAttempt::FAULT_UNSPECIFIED);
  EXPECT_EQ(fork.motive(), v1::MOTIVE_FORK);
  EXPECT_EQ(fork.after().moves(), 1U);
  const WireAttempt corner = attempt("5", "a3", Aim::mend);
  EXPECT_EQ(corner.text(), "Right: a3. That is a proved draw.");
  EXPECT_EQ(corner.motive(), v1::MOTIVE_UNSPECIFIED);
  EXPECT_EQ(corner.after().value(), v1::Outlook::VALUE_DRAW);
}

TEST_F(Codes, ADrillHasItsTopicAndItsTask) {
  const WireLesson first = lesson(0, {});
  EXPECT_EQ(first.topic(), WireLesson::TOPIC_WIN_OR_BLOCK);
  EXPECT_EQ(first.pupil(), v1::SIDE_A);
  EXPECT_EQ(first.goal(), v1::Outlook::VALUE_WIN);
  EXPECT_EQ(first.comment_case(), WireLesson::COMMENT_NOT_SET);
  const WireLesson third = lesson(2, {}, true);
  EXPECT_EQ(third.topic(), WireLesson::TOPIC_CENTRE_OPENING);
  EXPECT_EQ(third.pupil(), v1::SIDE_B);
  EXPECT_EQ(third.goal(), v1::Outlook::VALUE_DRAW);
  EXPECT_EQ(third.hint().motive(), v1::MOTIVE_CORNER);
  EXPECT_EQ(third.text(), third.hint().text());
}

TEST_F(Codes, ADrillJudgesTheLastMove) {
  const WireLesson slip = lesson(0, {{2, 2}});
  EXPECT_TRUE(slip.slip());
  EXPECT_EQ(slip.text(), "c1 loses: O answers c2, which wins the game. Try again.");
  EXPECT_EQ(slip.attempt().fault(), WireAttempt::FAULT_LOSES);
  EXPECT_EQ(named(slip.attempt().punishment()), "c2");
  EXPECT_EQ(slip.attempt().motive(), v1::MOTIVE_WIN);
  EXPECT_EQ(lesson(0, {{0, 0}}).attempt().fault(), WireAttempt::FAULT_ILLEGAL);
  EXPECT_TRUE(lesson(0, {{0, 2}}).attempt().solved());
  const WireAttempt corner = lesson(2, {{0, 0}}).attempt();
  EXPECT_EQ(corner.motive(), v1::MOTIVE_CORNER);
  EXPECT_EQ(named(corner.also_good()), "c3 a1 c1");
  EXPECT_TRUE(corner.has_reply());
}

TEST_F(Codes, AFinishedBoardHasItsResultAndReason) {
  EXPECT_EQ(board(test::game_of("tictactoe", "5")).result(), v1::RESULT_UNSPECIFIED);
  const auto won = board(test::game_of("tictactoe", "1 4 2 5 3"));
  EXPECT_EQ(won.result(), v1::RESULT_A);
  EXPECT_EQ(won.reason(), v1::REASON_LINE);
  const auto full = board(test::game_of("tictactoe", "5 1 9 3 2 8 4 6 7"));
  EXPECT_EQ(full.result(), v1::RESULT_DRAW);
  EXPECT_EQ(full.reason(), v1::REASON_FULL);
  Game renju = test::game_of("renju", "f8 e9 g8 j5 h7 j9 h6 f5");
  renju.play_as_recorded({7, 7}).value();
  const auto fouled = board(renju);
  EXPECT_EQ(fouled.result(), v1::RESULT_B);
  EXPECT_EQ(fouled.reason(), v1::REASON_ILLEGAL);
  EXPECT_EQ(fouled.foul(), v1::FOUL_DOUBLE_THREE);
}

TEST_F(Codes, ALevelHasASkillUnlessItsNameSaysHowItPlays) {
  v1::Study::Levels wanted;
  *wanted.mutable_ruleset() = wire::write(Ruleset());
  const v1::Analysis analysis = levels_for(wanted).value();
  std::map<std::string, int> skills;
  for (const auto& entry : analysis.levels().entries()) {
    skills[entry.level()] = entry.has_skill() ? static_cast<int>(entry.skill()) : -1;
  }
  EXPECT_EQ(skills.at("1"), 0);
  EXPECT_EQ(skills.at("9"), 5);
  EXPECT_EQ(skills.at("10"), 9);
  EXPECT_EQ(skills.at("max"), 9);
  EXPECT_EQ(skills.at("hard"), -1);
}

}  // namespace
}  // namespace inarow::bot
