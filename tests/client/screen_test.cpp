#include <gmock/gmock.h>

#include "client/screen/study_screens.hpp"
#include "tests/client/window.hpp"
#include "tests/support/games.hpp"

namespace inarow::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

/// Plays `moves` from the start, `a` and `b` in turn.
void play(Window& a, Window& b, const std::vector<std::string>& moves) {
  for (std::size_t i = 0; i < moves.size(); ++i) {
    (i % 2 == 0 ? a : b).await(i % 2 == 0 ? "move (X)" : "move (O)").await("Your move");
    (i % 2 == 0 ? a : b).type(moves[i] + "\n").await(std::to_string(i + 1) + ". " + moves[i]);
  }
}

void play_hotseat(Window& window, const std::string& game, const std::vector<std::string>& moves) {
  window.type("1" + game + "\tlll\n").await("ann to move");
  for (std::size_t i = 0; i < moves.size(); ++i) {
    window.type(moves[i] + "\n").await(std::to_string(i + 1) + ". " + moves[i]);
  }
}

class Screens : public testing::Test {
 protected:
  Room room_;
  Window ann_{room_};
};

class Online : public Screens {
 protected:
  Online() {
    ann_.join(room_.server(), "ann").await("Nobody is seeking");
    bo_.join(room_.server(), "五目").await("Nobody is seeking");
  }

  /// Starts a private game at 5+3, in which ann plays X.
  void meet() {
    const std::string shown = ann_.type("I\tlll\n").await("inarow join ").text();
    ann_.expect_snapshot("invitation");
    const std::size_t start = shown.find("inarow join ");
    bo_.type("Q").join(shown.substr(start, shown.find('\n', start) - start), "五目");
    bo_.await("ann to move");
    ann_.await("Your move");
  }

  /// Plays a rated game from a seek, which whoever gets X wins.
  Window& play_rated() {
    ann_.type("S\n").await("Waiting for an opponent");
    bo_.await("tictactoe, 5+3").expect_snapshot("lobby").type("\n").await("move (X)");
    const bool ann_first = ann_.await("move (X)").text().find("Your move") != std::string::npos;
    Window& x = ann_first ? ann_ : bo_;
    play(x, ann_first ? bo_ : ann_, {"a1", "a2", "b1", "b2", "c1"});
    bo_.await("wins with");
    ann_.await("wins with");
    return x;
  }

  Window bo_{room_};
};

TEST_F(Screens, MenuAndNewGame) {
  ann_.expect_snapshot("menu").click("New game").expect_snapshot("new_game");
  EXPECT_THAT(ann_.type("2x2x2\n").text(), HasSubstr("must be 3 to 20"));
  ann_.type(
          "\x1b"
          "4")
      .expect_snapshot("join");
}

TEST_F(Screens, TicTacToeWithAndWithoutUnicode) {
  play_hotseat(ann_, "", {"b2", "b3", "a1"});
  ann_.expect_snapshot("tictactoe").expect_snapshot("tictactoe_ascii", false);
  EXPECT_THAT(ann_.type("b2\n").text(), HasSubstr("b2 is taken."));
  ann_.type("?").expect_snapshot("help");
}

TEST_F(Screens, ConnectFourWon) {
  play_hotseat(ann_, "ll", {"4", "4", "5", "5", "3", "2", "6"});
  ann_.await("ann wins").expect_snapshot("connect4_won");
}

TEST_F(Screens, TheLargestBoardFitsAndASmallWindowSaysSo) {
  play_hotseat(ann_, "20x20x5", {"j10", "a20", "k10", "t1", "l10", "k11", "m10", "h12", "n10"});
  ann_.await("ann wins").expect_snapshot("largest_won");
  ann_.screens().resize({50, 8});
  ann_.expect_snapshot("too_small");
}

TEST_F(Screens, CoachGivesAHintAndValues) {
  ann_.type("1\tll\n").await("Your move").type("V").await("draw").type("H").await("Play b2");
  ann_.expect_snapshot("coach");
  ann_.type("a3\n").await("2. b2").type("c3\n").await("4. b3").await("loss 1");
}

TEST_F(Screens, ASmallVIsNoPartOfTheNextMove) {
  ann_.type("1\tll\n").await("Your move").type("v").await("draw").type("1\n").await("2. b2");
}

TEST_F(Screens, ResigningAsksFirst) {
  play_hotseat(ann_, "", {"b2", "b3"});
  EXPECT_THAT(ann_.type("R").text(), HasSubstr("Resign this game?"));
  ann_.type("nc3\n").await("3. c3").type("R").click("Enter yes").await("guest resigned");
}

TEST_F(Screens, AtOneKeyboardTheActionsAreThoseOfTheSeatThatWouldSendThem) {
  play_hotseat(ann_, "", {});
  EXPECT_THAT(ann_.text(), HasSubstr("Enter play  R resign  D draw  X abort  Q leave"));
  ann_.type("b2\n").await("1. b2");
  EXPECT_THAT(ann_.text(), HasSubstr("Enter play  U undo  R resign  D draw  X abort  Q leave"));
  ann_.type("X\n").await("The game was aborted");
}

TEST_F(Screens, AnOpeningsChoicesHaveKeysAndSettleTheColours) {
  play_hotseat(ann_, "9x9x5+swap2", {"a1", "b2", "c3"});
  EXPECT_THAT(ann_.await("guest to choose").text(), HasSubstr("S take X  W two stones"));
  EXPECT_THAT(ann_.type("W").text(), HasSubstr("Add two stones?"));
  ann_.type("\n").await("guest adds two").type("d4\n").await("4. d4").type("e5\n").await("5. e5");
  EXPECT_THAT(ann_.text(), Not(HasSubstr("two stones  ←")));
  EXPECT_THAT(ann_.type("S").text(), HasSubstr("Take X?"));
  EXPECT_THAT(ann_.text(), Not(HasSubstr("The colours are settled")));
  ann_.type("\n").await("The colours are settled");
}

TEST_F(Screens, OneKeyReviewsTheGameAndTheScoreKeepsIt) {
  play_hotseat(ann_, "", {"b2", "b3", "a1", "c3", "a3", "a2", "c1"});
  ann_.await("ann wins").type("R").await("lost the game").expect_snapshot("review");
  EXPECT_THAT(ann_.type("N").text(), HasSubstr("No mistake was found after"));
  ann_.type("QM").await("guest to move").await("Series: 1-0 to ann").type("Q\n");
  EXPECT_THAT(ann_.text(), HasSubstr("inarow play --resume"));
  ann_.type("2").expect_snapshot("leaderboard").type("\n").expect_snapshot("history");
  ann_.type("\nlll").expect_snapshot("replay");
}

TEST_F(Screens, ASlipOfTheHandNeitherPlaysAnotherCellNorEndsTheGame) {
  play_hotseat(ann_, "", {"b2"});
  for (const char* slip : {"d4\n", "z9\n", "x1\n"}) {
    EXPECT_THAT(ann_.type(slip).text(), HasSubstr("off the board")) << slip;
  }
  EXPECT_THAT(ann_.type("zz\n").text(), HasSubstr("is not a move"));
  ann_.type("D").await("End this game as a draw?").type("na1\n").await("2. a1");
}

TEST_F(Screens, WithGravityALetterNamesAColumnToo) {
  play_hotseat(ann_, "7x6x4+gravity", {"3"});
  ann_.type("d\n").await("2. 4");
}

TEST_F(Screens, ReplayGoesFromGameToGame) {
  ann_.screens().open(client::replay_screen(
      ann_.screens(),
      {{game_of("four", "d4 e5")},
       {game_of("gomoku", "h8 i9 h9"), {"cy", "di"}, {{Result::a_wins, Reason::timeout}}}}));
  ann_.click("e5").expect_snapshot("replay_four");
  ann_.type("]").press({&client::key::end, 1}).expect_snapshot("replay_gomoku");
}

TEST_F(Screens, LearnExplainsASlip) {
  ann_.type("3SSSS3\n").expect_snapshot("learn");
  EXPECT_THAT(ann_.type("2\n").text(), HasSubstr("Right: b3"));
}

TEST_F(Online, FriendsChatAndOfferButGetNoHints) {
  meet();
  EXPECT_EQ(ann_.await_rings(1), 1);
  play(ann_, bo_, {"b2", "a1"});
  ann_.await("Your move").type("HV\x7f");
  EXPECT_THAT(ann_.type("?").text(), Not(HasSubstr("best move")));
  ann_.type("\x1b");
  bo_.type("Tよろしく, ann!\n").await("<五目>").type("D\n");
  ann_.await("Accept the draw?");
  EXPECT_EQ(ann_.await_rings(2), 2);
  ann_.expect_snapshot("offer").type("Y\n");
  bo_.await("Draw, by agreement.");
}

TEST_F(Online, ARematchInterruptsAReview) {
  meet();
  play(ann_, bo_, {"a1", "a2", "b1", "b2", "c1"});
  ann_.await("ann wins").type("M\nR").await("Review:");
  bo_.await("Accept the rematch?").type("Y\n");
  ann_.await("五目 to move (X)");
}

TEST_F(Online, ASeekLeadsToARatedGameAndAChart) {
  Window& winner = play_rated();
  EXPECT_THAT(winner.text(), HasSubstr("(1662, +162)"));
  winner.type("Q\nB").await("1662?").type("\n").await("Rating in tictactoe: 1662 (+162 in 1 game)");
}

TEST_F(Online, AChallengeIsAcceptedAndWatched) {
  ann_.type("\t").click("五目").type("\n").await("Challenge 五目").type("\n");
  bo_.await("ann (1500?) challenges you").type("Y").await("5:00");
  Window cy(room_);
  cy.join(room_.server(), "cy").click("Live games").await("Moves").type("\n").await("to move (X)");
  EXPECT_THAT(cy.text(), Not(HasSubstr("resign")));
  ann_.await("move (X)").click("X abort").type("\n");
  cy.await("The game was aborted");
}

TEST_F(Online, AFinishedGameCanBeReviewedWithoutItsServer) {
  meet();
  play(ann_, bo_, {"a1", "a2", "b1", "b2", "c1"});
  ann_.await("ann wins");
  room_.stop_server();
  ann_.await("offline").type("R").await("lost the game");
}

TEST_F(Online, AnOutageIsShownAndKeysStillWork) {
  meet();
  room_.stop_server();
  ann_.await("RECONNECTING").type("c3").await("Move: c3").await("Enter plays c3");
}

constexpr std::array sentences{"very",
                               "ok ",
                               "ok\n",
                               "very good\n",
                               "Really? Yes\n",
                               "Yes, good game\n",
                               "No way\n",
                               "yes\n",
                               "no\n",
                               "you are good\n",
                               "Do you want a draw?\n",
                               "Ryan says hi\n",
                               "hi\n",
                               "ha\n",
                               "Ha\n",
                               "lol\n",
                               "gg\n",
                               "a good move\n",
                               "2 more\n",
                               "see you at 5\n",
                               "k then\n",
                               "So close\n",
                               "What\n",
                               "Uh\n",
                               "Xmas\n",
                               "quite\n",
                               "!!\n",
                               "??\n",
                               "I resign\n",
                               "YES\n",
                               "Hello\n",
                               "Un moment\n",
                               "kk\n",
                               "My turn\n"};

TEST_F(Online, NoSentenceAtTheBoardMovesResignsOrAnswers) {
  ann_.type("I7x6x4+gravity+pie\n");
  const std::string shown = ann_.await("inarow join ").text();
  const std::size_t start = shown.find("inarow join ");
  bo_.type("Q").join(shown.substr(start, shown.find('\n', start) - start), "五目");
  ann_.await("Your move").type("4\nD\n");
  bo_.await("Your choice").await("Accept the draw?");
  for (const char* sentence : sentences) {
    bo_.type(sentence).screens().click({0, 0});
  }
  // Whatever that had sent would have come before this.
  ann_.type("Tstill there?\n");
  const std::string after = bo_.await("still there?").text();
  EXPECT_THAT(after, HasSubstr("Your choice"));
  EXPECT_THAT(after, HasSubstr("Accept the draw?"));
}

TEST_F(Screens, NorDoesOneAgainstTheComputer) {
  ann_.type("1ll\n").await("Your move");
  for (const char* sentence : sentences) ann_.type(sentence).screens().click({0, 0});
  ann_.type("1\n").await("1. 1").await("Your move");
}

TEST_F(Online, WordsTypedAtTheBoardAreChat) {
  meet();
  EXPECT_THAT(ann_.type("good luck").text(), HasSubstr("Say: good luck"));
  ann_.press({&client::key::left, 1}).type("\n");
  bo_.await("<ann> good luck");
  ann_.type("Unlucky\n");
  bo_.await("<ann> Unlucky");
  ann_.type("R\n").await("resigned").type("Quite a game\n");
  bo_.await("<ann> Quite a game");
}

TEST_F(Online, TheInputLineShowsWhatEnterDoesAndAMoveIsNeverChat) {
  meet();
  EXPECT_THAT(ann_.type("356").text(), AllOf(HasSubstr("Move: 6 "), HasSubstr("Enter plays c2")));
  EXPECT_THAT(ann_.type("gg!").text(), HasSubstr("Not a move: 6gg!"));
  EXPECT_THAT(ann_.type("\n").text(), HasSubstr("is not a move"));
  EXPECT_THAT(ann_.type("hh").text(), AllOf(HasSubstr("Cursor: h "), HasSubstr("Enter plays a2")));
  ann_.type("\n").await("1. a2").type("a\nb2");
  // The end of the game takes a half-made move off the line, and a later one is not sent either.
  bo_.type("R\n").await("resigned");
  EXPECT_THAT(ann_.await("resigned").type("5\n").text(), HasSubstr("was not sent"));
  EXPECT_THAT(ann_.type("gg!").text(), AllOf(HasSubstr("Say: gg!"), HasSubstr("Enter sends")));
  ann_.type("\nT2 more?\n");
  const std::string shown = bo_.await("<ann> 2 more?").text();
  EXPECT_THAT(shown, HasSubstr("<ann> gg!"));
  EXPECT_EQ(std::ranges::count(shown, '<'), 2) << shown;
}

TEST_F(Online, ChatAndOffersReachAReviewAndAnAnalysis) {
  meet();
  play(ann_, bo_, {"a1", "a2", "b1", "b2", "c1"});
  ann_.await("ann wins").type("R").await("Review:");
  bo_.await("ann wins").type("well played\n");
  ann_.await("<五目> well played").type("A").await("Analysis:");
  bo_.type("M\n");
  ann_.await("An offer waits. <五目> well played")
      .type("/")
      .await("Accept the rematch?")
      .type("Tone moment\nQ");
  bo_.await("<ann> one moment");
  ann_.await("<ann> one moment").type("/").await("Messages").type("Q");
  ann_.await("Analysis:")
      .await("五目 offers a rematch")
      .type("/Y\n")
      .await("五目 to move (X)")
      .await("Series: 1-0 to ann");
}

TEST_F(Online, ChatScrolls) {
  meet();
  for (char letter = 'a'; letter <= 'j'; ++letter)
    bo_.type(std::string("Tremark ") + letter + ", which takes up two rows\n");
  EXPECT_THAT(ann_.await("remark j").text(),
              AllOf(Not(HasSubstr("remark a")), HasSubstr("PgUp for older")));
  for (int page = 0; page < 4; ++page) ann_.press({&client::key::page_up, 1}).text();
  EXPECT_THAT(ann_.text(), AllOf(HasSubstr("remark a"), Not(HasSubstr("remark j"))));
  ann_.type("Tenough\n").await("<ann> enough");
}

TEST_F(Online, AnOfferOfAnotherGameReachesTheLobbyAndCanBeWithdrawn) {
  meet();
  bo_.type("R\n").await("resigned");
  ann_.await("resigned").type("Q\n").await("Seeks");
  bo_.type("M\n").await("You offer a rematch");
  ann_.await("a rematch of tictactoe, 5+3, casual. Accept?");
  bo_.type("X\n").await("M rematch");
  ann_.await("no longer open");
  EXPECT_THAT(ann_.text(), Not(HasSubstr("Accept?")));
  bo_.type("O\n").await("Offer ann another game").type("ll\tl\n");
  ann_.await("connect4 instead of tictactoe, and 10+5 instead of").await("5+3. Accept?");
  ann_.type("Y\n").await("connect4, 10+5, casual (").await("Series: 1-0 to ann");
}

TEST_F(Online, ASentenceOutlastsTheStartOfARematch) {
  meet();
  bo_.type("R\n").await("resigned").type("M\nTone");
  ann_.await("Accept the rematch?").type("Y\n");
  bo_.await("Your move").type(" more\n");
  ann_.await("<五目> one more");
}

TEST_F(Online, AnAnswerIsForTheOfferThatWasSeen) {
  meet();
  play(ann_, bo_, {"b2", "a1"});
  bo_.type("U\n");
  ann_.await("Accept the takeback?").type("Y");
  bo_.type("D\n");
  ann_.await("offers a draw");
  EXPECT_THAT(ann_.type("\n").text(), HasSubstr("the offer of a takeback is no longer open"));
  bo_.type("U\n");
  ann_.await("Accept the takeback?");
  bo_.type("D\n");
  ann_.await("Accept the draw?");
  EXPECT_THAT(ann_.type("Y").text(), HasSubstr("the offer has changed, and is now of a draw"));
  ann_.type("\nc3\n").await("3. c3");
}

TEST_F(Online, SeekersSeeEachOtherAndPlayTheComputerMeanwhile) {
  ann_.type("Sll\n").await("Waiting for an opponent: connect4, 5+3");
  bo_.type("S\th\n")
      .await("Waiting for an opponent: connect4, 3+2")
      .await("A near match among the seeks: ann");
  ann_.await("A near match")
      .await("2  五目")
      .expect_snapshot("seeking")
      .type("P")
      .await("until your opponent comes")
      .type("\n");
  ann_.await("computer-classic").type("4\n").await("1. 4");
  bo_.click("ann (1500?)  ").type("\n");
  ann_.await("connect4, 5+3, rated (").await("s left for this move");
  EXPECT_THAT(ann_.type("5\n").text(), HasSubstr("Your own game has begun"));
}

TEST_F(Online, AGameCanBeWatchedWhileSeeking) {
  ann_.type("S\n").await("Waiting for an opponent");
  bo_.await("tictactoe, 5+3").type("\n").await("move (X)");
  Window cy(room_);
  Window di(room_);
  cy.join(room_.server(), "cy").await("Seeks").type("S\n").await("Waiting for an opponent");
  cy.click("Live games").await("Moves").type("\n").await("Still waiting for your own game");
  di.join(room_.server(), "di").await("cy (1500?)").type("\n");
  cy.await("di (1500?)");
}

TEST_F(Online, ListsAndChallengesOpenOnWhatIsPlayed) {
  ann_.type("Slll\n").await("Waiting for an opponent: gomoku,");
  bo_.await("gomoku, 5+3").type("B").await("◀ gomoku ▶").type("Q");
  ann_.type("XSll\x1b");
  EXPECT_THAT(ann_.type("S").text(), HasSubstr("◀ gomoku ▶"));
}

TEST_F(Screens, FormsAndDrillsStartWhereTheyWereLeft) {
  ann_.type("1ll\tl\n").await("Your move").type("Q\n3SS").await("Drill 3");
  Window later(room_);
  const std::string form = later.type("1").text();
  EXPECT_THAT(form, HasSubstr("◀ connect4 ▶"));
  EXPECT_THAT(form, HasSubstr("◀ computer: hard ▶"));
  later
      .type(
          "\x1b"
          "3")
      .await("Drill 3");
}

TEST_F(Online, TheMenuResumesAGameAndKeepsItAfterwards) {
  meet();
  play(ann_, bo_, {"a1", "a2", "b1"});
  bo_.type("Q\n").await("Resume").type("R").await("tictactoe, 5+3, casual, against ann");
  // The two share a folder, so the list has ann's seat too, and first if hers was saved later.
  if (bo_.text().find("against 五目") < bo_.text().find("against ann")) bo_.type("j");
  bo_.type("\n").await("Your move").type("R\n").await("resigned").type("Q\n");
  room_.stop_server();
  bo_.type("Q").await("New game");
  bo_.type("5").await("X won (resign)").type("\n").await("五目 resigned");
}

TEST_F(Online, SlowGamesAreListedAndOneLeadsToTheNext) {
  for (int games = 1; games <= 2; ++games) {
    ann_.type("S\t1d/move\n").await("Waiting for an opponent");
    bo_.click("Seeks").await("1d/move, rated").type("\n").await("move (X)");
    ann_.await("move (X)").type("Q\n");
    bo_.type("Q\n");
  }
  EXPECT_EQ(ann_.screens().window_title(), "Your turn - inarow");
  ann_.click("Yours")
      .await("yours")
      .await("theirs")
      .type("\n")
      .await("Your move")
      .type("b2\n")
      .await("1. b2");
  EXPECT_EQ(ann_.screens().window_title(), "inarow");
  bo_.await("Your turn: tictactoe, 1d/move, rated, against ann").click("Yours").type("\n");
  bo_.await("Your move")
      .type("a1\n")
      .await("a1")
      .await("ann to move")
      .type("G\n")
      .await("Your move");
}

}  // namespace
}  // namespace inarow::test
