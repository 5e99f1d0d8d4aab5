#include <csignal>

#include "tests/e2e/programs.hpp"

namespace inarow::test {
namespace {

using Local = Programs;

constexpr const char* every_cell = "5\n1\n2\n3\n4\n6\n7\n8\n9\n";

TEST_F(Local, TheMenuPlaysAGameAndViewScoreShowsIt) {
  Process& inarow = start({"inarow"});
  inarow.type("7\n1\nchess\n1\nmax\nresign\n2\n3\n");
  EXPECT_EQ(inarow.wait(), 0);
  EXPECT_THAT(inarow.output(), HasSubstr("'7' is not on the menu"));
  EXPECT_THAT(inarow.output(), HasSubstr("unknown game 'chess'"));
  EXPECT_THAT(inarow.output(), testing::ContainsRegex("computer-max \\(bot\\) +1 +0 +0"));
  EXPECT_THAT(inarow.output(), testing::ContainsRegex("tester +0 +0 +1"));
}

TEST_F(Local, TheMenuQuitsAtTheEndOfInput) { EXPECT_THAT(run({"inarow"}), HasSubstr("New game")); }

TEST_F(Local, ARefusedMoveGivesWayToTheNextLine) {
  const std::string events = run({"inarow", "play", "--hotseat", "--json"},
                                 "\xEF\xBB\xBF"
                                 "1\r\n1\nd4\noops\n\n4\n B3 \n5\n3\nleft over\n");
  EXPECT_EQ(story_of(events), "start 1 occupied off_board bad_request 2 3 4 5 A line");
  EXPECT_EQ(objects_of(events).at(1).at("cell"), Json::parse("[0,0]"));
}

TEST_F(Local, AtOneKeyboardOffersNeedNoAnswer) {
  EXPECT_EQ(story_of(run({"inarow", "play", "--hotseat", "--json", "--game", "connect4"},
                         "4\n4\nundo\n3\ndraw\n")),
            "start 1 2 offer takeback 2 offer Draw agreement");
}

TEST_F(Local, AnOpeningIsTypedAndItsRecordNamesWhoEndedUpWithX) {
  const auto events =
      objects_of(run({"inarow", "play", "--hotseat", "--json", "--game", "tictactoe+swap2"},
                     "1\nswap\n5\n2\nswap\nundo\ntwo\n4\n9\n8\n3\n"));
  EXPECT_EQ(events.at(2).at("code"), "not_allowed");
  const Json record = objects_of(run({"inarow", "export"})).at(0);
  for (const Json& ended : {events.back(), record}) {
    EXPECT_EQ(ended.at("result"), "A");
    EXPECT_EQ(ended.at("a"), "guest");
    EXPECT_EQ(ended.at("opener"), "tester");
  }
  EXPECT_EQ(record.at("moves").size(), 7U);
}

TEST_F(Local, AGameStartsFromGivenMovesAndShowsWhatIsForbidden) {
  const std::string text = run(
      {"inarow", "play", "--game", "renju", "--moves", "g8 a1 i8 a3 h7 a5 h9 a7"}, "h8\nresign\n");
  EXPECT_THAT(text, HasSubstr(" X  #  X "));
  EXPECT_THAT(text, HasSubstr("h8 is forbidden: Renju forbids X a double three."));
  EXPECT_EQ(objects_of(run({"inarow", "export"})).at(0).at("opening"), 8);
  Process& refused = feed({"inarow", "play", "--moves", "b2 b2"}, "");
  EXPECT_EQ(refused.wait(), 2);
  EXPECT_THAT(refused.errors(), HasSubstr("--moves: move 2 (b2): the cell is taken"));
}

TEST_F(Local, TwoGamesAtOnceBothWorkAndBothCountAndScoresLast) {
  Process& first = start({"inarow", "play", "--json"});
  Process& second = start({"inarow", "play", "--json", "--second", "--level", "max"});
  first.await("start");
  second.await("start");
  for (Process* game : {&first, &second}) {
    game->type(every_cell);
    EXPECT_EQ(game->wait(), 0);
  }
  run({"inarow", "play", "--level", "random"}, every_cell);
  EXPECT_EQ(expect_scores_to_be_the_sum_of_the_games({}).size(), 3U);
}

TEST_F(Local, OutOfInputOnItsTurnItFailsAndTheGameCanBeResumed) {
  Process& cut_short = feed({"inarow", "play", "--json", "--game", "four"}, "d4\n");
  EXPECT_EQ(cut_short.wait(), 1);
  EXPECT_THAT(cut_short.errors(), HasSubstr("inarow play --resume"));
  EXPECT_EQ(story_of(run({"inarow", "play", "--json"}, "resign\n")), "start B resign");

  const auto resumed = objects_of(run({"inarow", "play", "--json", "--resume"}, "resign\n"));
  EXPECT_EQ(resumed.front(), objects_of(cut_short.output()).front());
  EXPECT_THAT(complaint({"inarow", "play", "--resume"}), HasSubstr("no unfinished game"));
}

TEST_F(Local, UnfinishedGamesDoNotPileUp) {
  for (int i = 0; i < 8; ++i) EXPECT_EQ(feed({"inarow", "play"}, "").wait(), 1);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder / "user/games"), {}), 5);
  EXPECT_EQ(run({"inarow", "export"}), "");
}

TEST_F(Local, TwoPeoplePlayByInvitationAndASpectatorJoinsMidway) {
  Process& ann = start({"inarow", "host", "--listen", "127.0.0.1:0", "--name", "ann"}, "ann");
  const std::string invitation = ann.await("inarow join ").substr(12);
  Process& bo = start({"inarow", "join", invitation, "--json"}, "bo");
  ann.type("1\nsay good\x1b luck\n2\n");
  bo.await("chat");
  bo.type("4\n");
  const std::string id = Json::parse(bo.await("\"ply\":3")).at("id");
  Process& guest =
      start({"inarow", "watch", invitation.substr(0, invitation.rfind('/')), id, "--json"});
  guest.await("\"ply\":3");
  bo.type("5\n");
  ann.type("3\n");

  for (Process* process : {&ann, &bo, &guest}) EXPECT_EQ(process->wait(), 0) << process->errors();
  EXPECT_THAT(ann.output(), HasSubstr("ann wins with a3 b3 c3."));
  EXPECT_EQ(story_of(bo.output()), "start 1 chat 2 3 4 5 A line");
  EXPECT_THAT(bo.output(), HasSubstr("good  luck"));
  EXPECT_EQ(story_of(guest.output()), "start 1 2 3 4 5 A line");
}

TEST_F(Local, AKilledHostTakesItsGameUpOnTheSamePort) {
  const Words host{"inarow", "host", "--listen", "127.0.0.1:0", "--json"};
  Process& first = start(host, "ann");
  Process& bo =
      start({"inarow", "join", Json::parse(first.await("invite")).at("address"), "--json"}, "bo");
  first.type("1\n");
  bo.await("\"ply\":1");
  first.signal(SIGKILL);
  first.wait();
  bo.await_error("Reconnecting");
  bo.type("4\n5\n");

  EXPECT_EQ(feed(host, "2\n3\n", "ann").wait(), 0);
  EXPECT_EQ(bo.wait(), 0);
  EXPECT_THAT(story_of(bo.output()),
              testing::MatchesRegex("start 1 (away )?(back )?2 (back )?3 4 5 A line"));
  EXPECT_EQ(objects_of(bo.output()).front().at("b"), "tester2");
}

TEST_F(Local, ABotTakesAnInvitation) {
  Process& ann = feed({"inarow", "host", "--listen", "127.0.0.1:0", "--json"}, every_cell);
  address = Json::parse(ann.await("invite")).at("address");
  EXPECT_EQ(start_bot("toe", {}).wait(), 0);
  EXPECT_EQ(ann.wait(), 0);
  EXPECT_NE(objects_of(ann.output()).back().at("result"), "A");
}

TEST_F(Local, WrongUsageExitsWithTwoAndNamesTheValue) {
  EXPECT_THAT(complaint({"inarow", "play", "--game", "3x3x4"}, 2), HasSubstr("K must be 3 to 3"));
  EXPECT_THAT(complaint({"inarow", "host", "--clock", "soon"}, 2),
              HasSubstr("'soon' is not a clock"));
  EXPECT_THAT(complaint({"inarow", "join", "h:1", "--name", "a b"}, 2), HasSubstr("not a name"));
  EXPECT_THAT(complaint({"inarow", "join"}, 2), HasSubstr("ADDRESS"));
  EXPECT_THAT(complaint({"inarow", "paly"}, 2), HasSubstr("paly"));
  EXPECT_THAT(complaint({"inarow-server", "--trust", "all"}, 2), HasSubstr("not a network"));
}

TEST_F(Local, EveryCommandHasHelpWithAnExampleAndEveryProgramAVersion) {
  for (const char* name : {"inarow", "inarow-server", "inarow-bot", "pbrain-inarow"}) {
    EXPECT_THAT(run({name, "--version"}), testing::StartsWith(name));
    EXPECT_THAT(run({name, "--help"}), HasSubstr("Example:"));
  }
  for (const std::string command : {"play", "host", "join", "watch", "scores", "export", "judge"}) {
    EXPECT_THAT(run({"inarow", command, "--help"}), HasSubstr("inarow " + command));
  }
  EXPECT_THAT(run({"inarow-server", "admin", "ban", "--help"}),
              HasSubstr("\nPositionals:\n  WHO REQUIRED\n  REASON\n\nOptions:\n"));
}

TEST_F(Local, AnUnwritableHomeGetsOneLineWithTheNextStep) {
  std::ofstream(folder / "file") << "not a folder";
  EXPECT_THAT(complaint({"inarow", "play"}, 1, "file"), HasSubstr("Set INAROW_HOME"));
}

TEST_F(Local, APipedUndoTakesBackBothMovesBeforeTheNextLineIsPlayed) {
  EXPECT_EQ(
      story_of(run({"inarow", "play", "--json", "--level", "max"}, "1\nundo\n5\nundo\nresign\n")),
      "start 1 2 offer takeback 1 2 offer takeback B resign");
}

}  // namespace
}  // namespace inarow::test
