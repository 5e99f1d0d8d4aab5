#include <algorithm>
#include <csignal>
#include <fstream>
#include <tuple>

#include "tests/e2e/programs.hpp"

namespace inarow::test {
namespace {

using LineOpenings = Programs;
using testing::Not;

Words hotseat(const std::string& rule, const std::string& output = "--plain") {
  return {"inarow", "play", "--hotseat", "--game", "renju+" + rule, output};
}

TEST_F(LineOpenings, EachStepSaysWhatToTypeAndEachRefusalWhy) {
  const std::string text =
      run(hotseat("soosyrv"),
          "a1\nh8\nh9\nh7\nswap\nh6\ng9\ncount 9\ncount 2\ng9\noffer g9\noffer i6\noffer j7\n"
          "a1\nj7\ng8\nresign\n");
  std::size_t at = 0;
  for (const char* part : {"X is Black, and O is White.",
                           "tester to move (place an X): type h8, or help",
                           "stone 1 must be on the centre, h8",
                           " + (X) + ",
                           "type a cell marked +",
                           "Opening: D8 Shogetsu",
                           "type swap to take X, or a cell",
                           "type count and a number from 1 to 8",
                           "the number of offers comes first",
                           "must be from 1 to 8",
                           "tester asks for 2 offers",
                           "swap to take O, or offer and a cell to take X",
                           "the fifth move must be offered",
                           "The colours are settled: guest is X, tester is O.",
                           "guest to offer (2 of 2)",
                           "i6 is equivalent to the offer g9",
                           " .  1  O ",
                           "Offers: 1=g9 2=j7.",
                           "type the cell to keep",
                           "a1 was not offered",
                           "5. tester keeps X at j7.",
                           "6. tester plays g8."}) {
    at = text.find(part, at);
    ASSERT_NE(at, std::string::npos) << part << " is missing or out of order in\n" << text;
  }
  EXPECT_EQ(text.find("are settled"), text.rfind("are settled"));
}

TEST_F(LineOpenings, EveryRuleIsTypedAheadAndKeptInTheHistory) {
  std::string ten;
  for (int row = 1; row <= 10; ++row) ten += "offer a" + std::to_string(row) + "\n";
  const std::vector<std::tuple<std::string, std::string, std::size_t>> games{
      {"rif", "h8\nh9\ni9\ng9\noffer i7\noffer a2\n", 2},
      {"yamaguchi", "h8\nh9\ni9\ncount 1\nswap\ng9\noffer a2\n", 1},
      {"taraguchi", "h8\nswap\nh9\ni9\nswap\ng9\n" + ten, 10}};
  for (const auto& [rule, acts, offers] : games) {
    EXPECT_THAT(run(hotseat(rule, "--json"), acts + "a2\ng8\nresign\n"),
                Not(HasSubstr("rejected")));
    const Json record = objects_of(run({"inarow", "export"})).back();
    EXPECT_EQ(record.at("moves").size(), 6U) << rule;
    EXPECT_EQ(record.at("offers").size(), offers) << rule;
  }
  const std::string replay =
      run({"inarow", "replay"}, objects_of(run({"inarow", "export"})).back().dump());
  EXPECT_THAT(replay, HasSubstr("offers a1, a2, a3"));
  EXPECT_THAT(replay, HasSubstr(" 10 10  . "));
  EXPECT_THAT(replay, HasSubstr("D4 Kagetsu"));
}

TEST_F(LineOpenings, TheOffersAreTakenBackAndTheGameResumedAmongTheOffers) {
  Process& cut_short = feed(hotseat("yamaguchi"),
                            "h8\nh9\ni9\ncount 3\nswap\ng9\noffer a1\noffer a2\nundo\noffer a3\n");
  EXPECT_EQ(cut_short.wait(), 1);
  EXPECT_THAT(cut_short.output(), HasSubstr("Taken back to move 4, before offer 1."));
  EXPECT_THAT(run({"inarow", "play", "--resume"}, "offer a4\noffer a1\na3\nresign\n"),
              testing::AllOf(HasSubstr("Offers: 1=a3 2=a4 3=a1."), Not(HasSubstr("disconnected"))));
}

TEST_F(LineOpenings, TwoScriptsPlayOnTheClockThroughACrashOfTheServer) {
  Process& server = serve();
  Process& ann = start({"inarow", "host", "--on", address, "--name", "ann", "--game",
                        "renju+soosyrv", "--clock", "5+3"},
                       "ann");
  Process& bo = start({"inarow", "join", ann.await("inarow join ").substr(12), "--json"}, "bo");
  ann.type("h8\nh9\ni9\ng9\ncount 2\n");
  bo.type("swap\noffer i7\n");
  ann.await("offers i7");
  server.signal(SIGKILL);
  server.wait();
  serve();
  bo.type("offer j8\n");
  EXPECT_THAT(ann.await("to offer (2 of 2)"), HasSubstr("Clocks: X "));
  ann.await("Offers: 1=i7 2=j8.");
  ann.type("j8\ng8\n");
  bo.await("\"ply\":6");
  EXPECT_EQ(Json::parse(bo.await("\"offer\"", 2)).at("cell"), Json::parse("[7,9]"));
}

TEST_F(LineOpenings, TheCoachNamesANumber) {
  const std::string text =
      run({"inarow", "play", "--game", "renju+yamaguchi"}, "h8\nh9\ni9\nhint\nresign\n");
  EXPECT_THAT(text, HasSubstr("Choose count "));
}

TEST_F(LineOpenings, TheAnalysisBoardListsTheFifthMovesThatAreAskedFor) {
  const std::string file = folder / "four.txt";
  std::ofstream(file) << "h8 h9 h7 h6\n";
  const std::string text =
      run({"inarow", "analyse", "--game", "renju", file}, "count 13\ncount 3\n");
  EXPECT_THAT(text, HasSubstr("from 1 to 12 fifth moves can be listed"));
  const std::string last_list = text.substr(text.rfind("The best fifth moves"));
  EXPECT_EQ(std::ranges::count(last_list, '\n'), 1 + 3) << last_list;
}

TEST_F(LineOpenings, OnlyTwoPeopleWithoutARuleAreGivenTheTip) {
  const auto errors = [this](const Words& words) {
    Process& game = feed(words, "resign\n");
    EXPECT_EQ(game.wait(), 0);
    return game.errors();
  };
  EXPECT_THAT(errors({"inarow", "play", "--hotseat", "--game", "renju"}),
              HasSubstr("Try renju+soosyrv."));
  EXPECT_EQ(errors({"inarow", "play", "--game", "renju"}), "");
  EXPECT_EQ(errors(hotseat("rif")), "");
  EXPECT_THAT(run({"inarow"}, "1\nrenju+rif\nfriend\nresign\n"), HasSubstr("+taraguchi"));
}

}  // namespace
}  // namespace inarow::test
