// Blocks, reports, warnings, passwords and the operator's own words, at real terminals.
#include <csignal>

#include "tests/client/pseudo_terminal.hpp"
#include "tests/e2e/programs.hpp"

namespace inarow::test {
namespace {

using testing::AllOf;
using testing::Not;

class Community : public Programs {
 protected:
  Words join_words(const std::string& name, Words more) const {
    more.insert(more.begin(), {"join", address, "--name", name});
    return more;
  }

  PseudoTerminal join(const std::string& name, const Words& more = {}) {
    return {folder / name, join_words(name, more)};
  }

  Process& script(const std::string& name, const Words& more = {}) {
    Words words = join_words(name, more);
    words.insert(words.begin(), "inarow");
    return start(words, name);
  }

  /// What a script of `name` prints for that input.
  std::string piped(const std::string& name, const std::string& input, const Words& more = {}) {
    Process& process = script(name, more);
    process.type(input);
    process.end_input();
    EXPECT_EQ(process.wait(), 0) << process.errors();
    return process.output() + process.errors();
  }

  std::string admin(Words order) {
    order.insert(order.begin(), {"inarow-server", "admin", "--data", folder / "data"});
    return run(order);
  }
};

TEST_F(Community, AScriptBlocksUnblocksAndShutsStrangersOut) {
  serve();
  piped("bo", "");
  EXPECT_THAT(piped("ann", "block bo\nblock nobody\nblocks\n"),
              AllOf(HasSubstr("You have blocked bo"), HasSubstr("Blocked: bo.")));
  Process& ann = script("ann");
  ann.type("privacy chat off\nprivacy chat\nprivacy\n");
  ann.await("then on or off");
  ann.await("Challenges from strangers: on.");
  ann.await("Chat from strangers: off.");
  Process& bo = script("bo", {"--json"});
  bo.type("challenge ann\n");
  bo.await("unwanted");
  ann.type("unblock bo\nprivacy challenges off\nblocks\n");
  ann.await("You have blocked nobody.");
  bo.type("challenge ann\n");
  bo.await("unwanted", 2);
  ann.type("privacy challenges on\n");
  ann.await_error("Challenges from strangers: on.");
  bo.type("challenge ann\n");
  ann.await_error("challenges you");
}

TEST_F(Community, AReportFromAGameReachesTheOperatorWithItsIdAndItsChat) {
  serve();
  EXPECT_EQ(admin({"reports"}), "No report is open.\n");
  auto [ann, bo] = seat_two();
  bo.type("say you are hopeless\n");
  const std::string id = Json::parse(ann.await("hopeless")).at("id");
  ann.type("report BO insults me\n");
  ann.await_error("You have reported");
  EXPECT_THAT(admin({"reports"}), AllOf(HasSubstr("ann reports bo, in game " + id),
                                        HasSubstr("Complaint: insults me\n"),
                                        HasSubstr("\n    bo: you are hopeless\n")));
  EXPECT_EQ(Json::parse(admin({"reports", "--json"})).at("chat"),
            Json::array({"bo: you are hopeless"}));
}

TEST_F(Community, TheFullScreenBlocksAChallengerAndReportsAnOpponent) {
  serve();
  auto ann = join("ann");
  ann.await("Nobody is seeking");
  Process& pest = script("pest", {"--opponent", "ann"});
  ann.await("Accept? Y or N").type("%").await("Block pest").type("\r").await("Block pest?");
  ann.type("\r").await("Unblock pest");
  EXPECT_EQ(pest.wait(), 1);
  ann.type("jjj\r").await("Chat from strangers: off").type("Q").await("Nobody is seeking");

  Process& bo = script("bo", {"--game", "tictactoe", "--json"});
  ann.await("bo (").type("\r").await("move (X)").type("%").await("Report bo");
  ann.await("Unblock pest").type("j\r").await("What has bo done?").type("stalls\r");
  ann.await("You have reported bo");
  EXPECT_EQ(Json::parse(admin({"reports", "--json"})).at("game"),
            Json::parse(bo.await("start")).at("id"));
}

TEST_F(Community, AWarningIsShownUntilItHasBeenSeen) {
  serve();
  piped("ann", "");
  admin({"warn", "ann", "Be polite"});
  EXPECT_THAT(piped("ann", "", {"--json"}), HasSubstr(R"({"event":"warning","text":"Be polite"})"));
  EXPECT_EQ(piped("ann", ""), "");

  {
    auto ann = join("ann");
    ann.await("Nobody is seeking");
    admin({"warn", "ann", "Last chance"});
    ann.await("I have read it");
  }
  auto ann = join("ann");
  ann.await("moderator: Last chance").await("I have read it").type("\r").await("Nobody is seeking");
  // The reply to this comes after the server has had the acknowledgement.
  ann.type("%").await("Chat from strangers");
  EXPECT_THAT(piped("ann", ""), Not(HasSubstr("Last chance")));
}

TEST_F(Community, ABanIsExplainedAtAFinishedGame) {
  serve();
  auto ann = join("ann", {"--game", "tictactoe"});
  ann.await("Waiting for an opponent");
  auto bo = join("bo", {"--game", "tictactoe", "--plain"});
  ann.await("move (X)").type("R\r").await("resigned");
  bo.await("Type review");
  admin({"ban", "ann"});
  admin({"ban", "bo"});
  ann.await("Disconnected:").await("banned");
  bo.await("banned");
}

TEST_F(Community, AReportThatIsNoUtf8DoesNotEndTheVisit) {
  serve();
  piped("bo", "");
  EXPECT_THAT(piped("ann", "report bo caf\xE9\n"), HasSubstr("You have reported bo"));
}

TEST_F(Community, TheFirstNameOnAServerIsRememberedAndFollowsARename) {
  serve();
  const auto own_name = [this](Words more) {
    more.insert(more.begin(), {"inarow", "account", "export", address});
    return Json::parse(run(more)).at("account").at("name");
  };
  run({"inarow", "join", address, "--name", "Yan"});
  run({"inarow", "join", address, "--name", "guest"});
  run({"inarow", "join", address});
  EXPECT_EQ(own_name({}), "Yan");
  EXPECT_EQ(objects_of(admin({"players", "--json"})).size(), 2U);

  const std::string token = run({"inarow", "token", "show", address});
  EXPECT_EQ(feed({"inarow", "token", "import", address, "--name", "Yan"}, token, "laptop").wait(),
            0);
  EXPECT_EQ(feed({"inarow", "account", "rename", address, "Yann"}, "", "laptop").wait(), 0);
  run({"inarow", "join", address, "--name", "Yann"});
  run({"inarow", "token", "rotate", address, "--name", "Yann"});
  EXPECT_EQ(own_name({"--name", "Yann"}), "Yann");
  EXPECT_EQ(own_name({}), "Yann");
}

TEST_F(Community, TheLobbyShowsTheSiteAndSeeksItsDefaultGame) {
  serve({"--site-name", "Five \x1b[31mClub", "--welcome", "One\nTwo\nThree\nFour\nBe kind",
         "--games", "9x9x5", "--games", "renju"});
  admin({"notice", "Closed on Monday"});
  EXPECT_THAT(piped("bo", ""), AllOf(HasSubstr("Club.\nOne\nTwo\n"), Not(HasSubstr("\x1b")),
                                     HasSubstr("Notice: Closed on Monday")));
  auto ann = join("ann");
  ann.await("Club, as ann").await("Notice: Closed on Monday").await("Press W");
  admin({"notice", "Open again"});
  ann.await("Notice: Open again").type("W").await("Be kind").type("Q").await("Press W");
  ann.type("S").await("◀ 9x9x5 ▶").type("l").await("◀ renju ▶");

  Process& bo = script("bo", {"--casual", "--json"});
  script("cy").type("seek casual\n");
  EXPECT_EQ(Json::parse(bo.await("start")).at("game"), "9x9x5");
}

TEST_F(Community, ATerminalAsksForAPasswordTwiceAndWithoutEcho) {
  serve();
  const Words words{"password", address, "--name", "ann"};
  PseudoTerminal mistyped(folder / "ann", words);
  mistyped.await("new password:").type("open sesame\n").await("once more:").type("open sesamy\n");
  EXPECT_EQ(mistyped.await("differ").finish(), 1);

  PseudoTerminal given_up(folder / "ann", words);
  given_up.await("new password:").signal(SIGINT);
  given_up.finish();
  EXPECT_TRUE(given_up.restored());

  PseudoTerminal ann(folder / "ann", words);
  ann.await("new password:").type("open sesame\n").await("once more:").type("open sesame\n");
  EXPECT_EQ(ann.finish(), 0);
  EXPECT_THAT(ann.output(), Not(HasSubstr("sesame")));
  EXPECT_TRUE(ann.restored());
  run({"inarow", "login", address, "--name", "ann"}, "open sesame\n");
}

}  // namespace
}  // namespace inarow::test
