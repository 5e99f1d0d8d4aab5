#include <gmock/gmock.h>

#include <algorithm>
#include <csignal>

#include "tests/client/pseudo_terminal.hpp"
#include "tests/support/temp_folder.hpp"

namespace inarow::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class OnATerminal : public testing::Test {
 protected:
  PseudoTerminal run(std::vector<std::string> arguments,
                     std::vector<std::string> environment = {}) {
    return {home_.path(), std::move(arguments), std::move(environment)};
  }

  TempFolder home_;
};

TEST_F(OnATerminal, AGameIsPlayedByKeysAndReviewed) {
  auto tty = run({"play", "--hotseat"});
  tty.await("ann to move").type("\r").await("1. b2");
  EXPECT_TRUE(tty.coloured());
  EXPECT_FALSE(tty.restored());
  tty.press_up().type("\r").await("2. b3").type("jjh\r").await("3. a1").type("c3\r").await("4. c3");
  tty.type("1\r").await("5. a3").type("j\r").await("6. a2").type("9\r").await("ann wins");
  tty.type("R").await("Move 2 (guest, b3) lost").type("qq");
  EXPECT_EQ(tty.finish(), 0);
  EXPECT_TRUE(tty.restored());
  EXPECT_THAT(tty.screen(), HasSubstr("ann wins with a3 b2 c1."));

  auto review = run({"review"});
  EXPECT_EQ(review.finish(), 0);
  EXPECT_THAT(review.screen(), HasSubstr("Move 2 (guest, b3) lost the game."));
}

TEST_F(OnATerminal, AGameIsPlayedByMouse) {
  auto tty = run({"play", "--hotseat"});
  tty.await("ann to move").click(8, 4).await("1. a3").click(8, 10).await("2. a2");
  tty.click(20, 4).await("3. b3").click(20, 16).await("4. b1").click(32, 4).await("ann wins");
  tty.await("R review").click(2, 23).await("lost the game");
}

TEST_F(OnATerminal, ItFollowsResizing) {
  auto tty = run({"play", "--hotseat", "--game", "gomoku"});
  tty.await("a b c d e").resize(60, 10).await("too small: it is 60x10");
  tty.resize(120, 40).await("a   b   c   d").type("\r").await("1. h8");
}

TEST_F(OnATerminal, CtrlCLeavesANetworkGameAndSaysHowToResume) {
  auto host = run({"host", "--listen", "127.0.0.1:0", "--bell"});
  const std::string address = invitation_of(host);
  EXPECT_THAT(host.output(), Not(HasSubstr("\a")));
  auto guest = run({"join", address, "--name", "bo"});
  host.await("the bell", [&] { return host.output().find('\a') != std::string::npos; });
  host.await("Your move").type("\r");
  guest.await("Your move").type("\x03");
  EXPECT_EQ(guest.finish(), 1);
  EXPECT_TRUE(guest.restored());
  EXPECT_THAT(guest.screen(), HasSubstr("To resume it: inarow join tls://"));
  EXPECT_THAT(guest.output(), Not(HasSubstr("\a")));

  host.await("s to reconnect");
  auto again = run({"join", address.substr(0, address.rfind('/')), "--name", "bo"});
  again.await("Your move").type("a1\r");
  host.await("2. a1");
}

TEST_F(OnATerminal, ItIsRestoredOnAnErrorAndOnASignal) {
  auto host = run({"host", "--listen", "127.0.0.1:0"});
  const std::string shown = host.await("Waiting for your friend").screen();
  const std::size_t start = shown.find("tls://");
  auto guest = run({"join", shown.substr(start, shown.find('/', start + 6) - start) + "/wrongcode",
                    "--name", "bo"});
  EXPECT_EQ(guest.finish(), 1);
  EXPECT_EQ(guest.takeovers(), 1);
  EXPECT_TRUE(guest.restored());
  EXPECT_THAT(guest.screen(), HasSubstr("inarow: "));

  host.signal(SIGTERM);
  EXPECT_EQ(host.finish(), 0);
  EXPECT_TRUE(host.restored());
}

// With no shell to continue it, the system does not let the program stop, so it comes straight
// back.
TEST_F(OnATerminal, CtrlZGivesItBackAndTakesItAgain) {
  auto tty = run({"learn"});
  tty.await("Drill 1").type("\x1a");
  tty.await("a second takeover", [&] { return tty.takeovers() == 2; });
  EXPECT_THAT(tty.output(), HasSubstr("\x1b[?1049l"));
  tty.await("Drill 1").type("S").await("Drill 2").type("q");
  EXPECT_EQ(tty.finish(), 0);
  EXPECT_TRUE(tty.restored());
}

TEST_F(OnATerminal, ItHonoursNoColorAndFallsBackToAscii) {
  auto tty = run({"play", "--hotseat"}, {"NO_COLOR=1", "LC_ALL=C"});
  tty.await("ann to move").type("\r").await("1. b2").await("(   XXX   )");
  EXPECT_FALSE(tty.coloured());
  EXPECT_TRUE(std::ranges::none_of(tty.output(), [](char byte) { return (byte & 0x80) != 0; }));
}

TEST_F(OnATerminal, ADumbOneGetsLineModeWithTheCoach) {
  auto tty = run({"play", "--level", "max"}, {"TERM=dumb"});
  tty.await("Your move").type("hint\n").await("Play b2: it takes the centre.");
  tty.type("a3\nc3\nvalues\n").await("loss 1: a2 c2 a1 c1").await("draw: b1");
  tty.type("a1\n").await("Type review").type("review\n").await("Move 5 (ann, a1) lost the game.");
  tty.type("replay 1\n").await("1. ann plays a3.").type("quit\n");
  EXPECT_EQ(tty.finish(), 0);
  EXPECT_THAT(tty.output(), Not(HasSubstr("\x1b")));
}

TEST_F(OnATerminal, ReplayStepsThroughARecordInEitherMode) {
  std::ofstream(home_ / "game") << R"({"a":"cy","b":"di","moves":[[1,1],[0,0]],)"
                                << R"("result":"B","reason":"resign"})";
  auto tty = run({"replay", home_ / "game"});
  tty.await("di wins: cy resigned.").type("ll").await("O at a3.");
  auto plain = run({"replay", home_ / "game", "--plain"});
  plain.await("Press Enter").type("\n").await("1. cy plays b2.").type("2\n").await("cy resigned.");
  EXPECT_EQ(plain.type("\n").finish(), 0);
}

TEST_F(OnATerminal, ReplayShowsSetMovesAndWhatTheBotsSaid) {
  std::ofstream(home_ / "games")
      << R"({"a":"cy","b":"di","moves":"b2 a1 a3 c1 b1 b3 a2","opening":1,"notes":[7,{"ply":99,"score":1},)"
      << R"({"ply":2,"comment":"\u001b[2JHm. )" << std::string(180, 'm') << R"( Done"},)"
      << R"({"ply":3,"score":-2},{"ply":5,"score":2,"comment":"Blocks"},{"ply":7,"score":1e300}]})"
      << "\n[]\n";
  auto tty = run({"replay", home_ / "games"});
  tty.await("2 of 2 games").type("\n").await("▂▂▂▂▂▂▆▆▆▆▆▆███ X").type("l").await("X set at b2.");
  tty.type("l").await("[2JHm.").type("C").await("di on move 2").await("Done");
  auto plain = run({"replay", home_ / "games", "--id", "1", "--plain"});
  plain.await("Press Enter").type("\n").await("1. X is set at b2.");
  plain.type("5\n").await("Score 2. Blocks").type("7\n").await("Score 1e+300.");
}

TEST_F(OnATerminal, AGameIsChosenFromAFileOfMany) {
  std::ofstream(home_ / "games") << R"({"a":"cy","b":"di","moves":"b2 a1"})" << '\n'
                                 << R"({"a":"ed","moves":"a3"})";
  auto tty = run({"replay", home_ / "games"});
  tty.await("2 of 2 games").type("j\n").await("game 2 of 2").type("l").await("X at a3.");
  auto review = run({"review", home_ / "games"});
  review.await("Type a game's number").type("games ed\n").await("1 of 2 games: ed.");
  EXPECT_EQ(review.type("2\n").await("unfinished").finish(), 0);
}

TEST_F(OnATerminal, InLineModeNoAnalysisIsLostUnasked) {
  std::ofstream(home_ / "games") << "b2 a1\nb2 c3\n";
  auto first = run({"analyse", "--plain", home_ / "games"});
  first.await("2 of 2 games.").type("comment Mine\nmark a1 A\nopen 2\n").await("are not saved");
  EXPECT_EQ(first.type("\004").await("analysis is kept").finish(), 0);
  auto second = run({"analyse", "--plain"});
  second.await("Type recover").type("recover\n").await("Comment: Mine").await("Marks: a1 A.");
  EXPECT_EQ(second.type("quit\n").await("are not saved").type("quit\n").finish(), 0);
  auto third = run({"analyse", "--plain"});
  third.type("recover\n").await("no unsaved work");
}

TEST_F(OnATerminal, TheDrillsWorkInLineMode) {
  auto tty = run({"learn", "--plain"});
  tty.await("Find the win.").type("6\n").await("Try again.").type("3\n").await("Drill 2 of 9");
  EXPECT_EQ(tty.type("quit\n").finish(), 0);
}

TEST_F(OnATerminal, TheTitleCallsAndASentenceIsOnlyChat) {
  auto host = run({"host", "--listen", "127.0.0.1:0", "--game", "connect4"});
  auto guest = run({"join", invitation_of(host), "--name", "bo"});
  host.await("the title", [&] { return host.title() == "Your turn - inarow"; });
  host.type("ok very good\r");
  guest.await("<ann> ok very good");
  EXPECT_EQ(guest.title(), "inarow");
  host.type("4\r").await("the title", [&] { return host.title() == "inarow"; });
  guest.await("1. 4").type("*").await("To watch it: ");
}

TEST_F(OnATerminal, LineModeAsksBeforeResigningAndAnswersTheOfferThatWasSeen) {
  auto host = run({"host", "--listen", "127.0.0.1:0", "--plain", "--no-page"});
  auto guest = run({"join", invitation_of(host), "--name", "bo", "--plain"});
  host.await("Your move").type("b2\n");
  guest.await("Your move").type("a1\n").await("You play a1").type("undo\n");
  host.await("bo asks for a takeback");
  guest.type("draw\n");
  host.await("bo offers a draw")
      .type("accept takeback\n")
      .await("the offer is of a draw, not a takeback");
  host.type("accept\n")
      .await("the offer has changed")
      .type("resign now\n")
      .await("takes no more words");
  host.type("resign\n").await("Resign this game?").type("no\n").await("You play on.");
  host.type("resign\nyes\n").await("bo wins: ann resigned.");
  EXPECT_THAT(host.output(), Not(HasSubstr("inarow watch")));
}

TEST_F(OnATerminal, ABestOfThreeOutlastsBothWindows) {
  std::string address;
  {
    auto host = run({"host", "--listen", "127.0.0.1:0", "--no-page", "--best-of", "3"});
    address = invitation_of(host);
    auto guest = run({"join", address, "--name", "bo"});
    guest.await("ann to move").type("R\r").await("Series: 1-0 to ann").type("Q\r");
    EXPECT_EQ(guest.finish(), 0);
    EXPECT_EQ(host.await("Series: 1-0 to ann").type("Q\r").finish(), 0);
  }
  auto other = run({"host", "--listen", "127.0.0.1:0", "--no-page", "--game", "gomoku"});
  other.await("You have an unfinished game (tictactoe");
  auto host = run({"host", "--resume"});
  host.await("Series: 1-0 to ann").type("M\r").await("You offer a rematch");
  auto guest = run({"join", address, "--name", "bo"});
  guest.await("Accept the rematch?")
      .type("Y\r")
      .await("Your move")
      .await("Series: 1-0 to ann")
      .type("R\r");
  host.await("ann wins the series 2-0");
}

}  // namespace
}  // namespace inarow::test
