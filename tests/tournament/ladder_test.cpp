#include <csignal>

#include "tests/tournament/course.hpp"

namespace inarow::test {
namespace {

class HostedLadder : public Course {
 protected:
  /// Makes `address` the one to enter by.
  void open_ladder() {
    serve({"--trust", "127.0.0.1"});
    plain_address = address;
    const auto made =
        objects_of(run({"inarow", "tournament", "create", address, "--format", "ladder", "--anchor",
                        "ref=1000", "--clock", "1m/move", "--json"}));
    id = made.at(0).at("id");
    address = made.at(1).at("address");
  }

  std::map<std::string, Json> table() {
    std::map<std::string, Json> lines;
    for (const Json& line :
         events(run({"inarow", "tournament", "show", plain_address, id, "--json"}), "standing")) {
      lines[line.at("name")] = line;
    }
    return lines;
  }

  std::string plain_address;
  std::string id;
};

TEST_F(HostedLadder, AFolderIsFollowedAsItChangesAndABrokenEntryStops) {
  open_ladder();
  hand_in("ann.py", python());
  hand_in("crash.py", python("pass", "1 / 0"));
  hand_in("syntax.py", "(");
  start_bot("ref", {"--level", "random"});
  Process& folder_bots = start({"inarow-bot", "play", address, "--from", entries});
  folder_bots.await_error("syntax: cannot start");
  folder_bots.await_error(
      "crash: stopped after 5 forfeits running. In the last, it exited with status 1");
  folder_bots.await("ann ", 6);
  const Json before = table().at("ann");
  EXPECT_EQ(table().at("syntax").at("unable"), true);
  EXPECT_THAT(run({"inarow", "tournament", "show", plain_address, id}),
              testing::ContainsRegex("syntax +could not start [^\n]* v1 "));

  hand_in("ann.py", python("new = True"));
  hand_in("syntax.py", python());
  folder_bots.await_error("ann: waiting for", 2);
  folder_bots.await("syntax ");
  folder_bots.signal(SIGTERM);
  EXPECT_EQ(folder_bots.wait(), 1) << "one entry is still broken";
  const auto after = table();
  EXPECT_NE(after.at("ann").at("version"), before.at("version"));
  EXPECT_EQ(after.at("ann").at("version_number"), 2);
  EXPECT_GT(after.at("ann").at("version_since_unix_ms"), before.at("version_since_unix_ms"));
  EXPECT_EQ(after.at("syntax").at("unable"), false);
  EXPECT_EQ(after.at("ref").at("rating"), 1000);
  EXPECT_EQ(after.at("crash").at("losses").get<int>() + after.at("crash").at("wins").get<int>(), 5);
}

TEST_F(HostedLadder, ABrokenUploadIsListedAndLeavesTheRunningVersionAlone) {
  open_ladder();
  Process& running = start_bot("ann", {"--level", "random"});
  running.await_error("waiting for");
  EXPECT_THAT(complaint({"inarow-bot", "play", address, "--name", "ann", "--engine", "json:false"},
                        1, "ann"),
              HasSubstr("cannot start"));
  EXPECT_EQ(table().at("ann").at("unable"), true);
  start_bot("ref", {"--level", "random"});
  running.await("\"start\"", 2);
  EXPECT_EQ(table().at("ann").at("unable"), false);
}

TEST_F(HostedLadder, AnEntryCannotTakeTheAnchorsNameAndAnEmptiedFolderIsStillFollowed) {
  open_ladder();
  hand_in("ann.py", python());
  hand_in("ref.py", python());
  Process& anchor = start({"inarow-bot", "play", address, "--name", "ref", "--level", "random"});
  anchor.await_error("waiting for");
  Process& folder_bots = start({"inarow-bot", "play", address, "--from", entries});
  folder_bots.await_error("taken");
  folder_bots.await("ann ");

  remove_all(entries);
  create_directory(entries);
  folder_bots.await_error("no entry is running");
  hand_in("ann/main.py", python());
  folder_bots.await_error("ann: waiting for", 2);
  EXPECT_EQ(table().size(), 2U);
}

TEST_F(HostedLadder, ABotThatIsRestartedInAGameStillFinishesItAtASigterm) {
  open_ladder();
  const Words climber{"inarow-bot", "play",    address,   "--name",
                      "ann",        "--level", "classic", "--json"};
  Process& person = start({"inarow", "join", address, "--name", "bo", "--json"});
  Process& killed = start(climber);
  killed.await("\"start\"");
  killed.signal(SIGKILL);
  killed.wait();
  Process& bot = start(climber);
  bot.await_error("in the ladder");
  bot.signal(SIGTERM);
  bot.await_error("finishing the games in play");
  person.type("1\n2\n3\n4\n5\n6\n7\n8\n9\n");
  EXPECT_EQ(bot.wait(), 0);
}

TEST_F(HostedLadder, AFirstSigtermFinishesTheGameThereAndElsewhereOnlyWithTheFlag) {
  open_ladder();
  for (const bool in_ladder : {true, false}) {
    const std::string name = in_ladder ? "climber" : "seeker";
    if (!in_ladder) address = plain_address;
    Words options{"--level", "classic"};
    if (!in_ladder) options.emplace_back("--finish-games");
    Process& bot = start_bot(name, options);
    Process& person =
        start({"inarow", "join", address, "--name", name + "-foe", "--json", "--clock", "5+3"});
    bot.await("\"start\"");
    bot.signal(SIGTERM);
    bot.await_error("finishing the games in play");
    person.type("1\n2\n3\n4\n5\n6\n7\n8\n9\n");
    EXPECT_EQ(bot.wait(), 0);
    EXPECT_THAT(story_of(bot.output()),
                testing::MatchesRegex("start[0-9 ]*(A line|B line|Draw full)"));
  }
}

TEST_F(HostedLadder, AClassListGetsATokenEachThatSignsIn) {
  open_ladder();
  const Words add{
      "inarow-server",
      "admin",
      "--data",
      folder / "data",
      "add-class",
      hand_in("../class.csv", "\xEF\xBB\xBFJos\u00E9 Garc\u00EDa\r\n\r\n\"Lee, Ann\"\r\n,,\r\n")};
  const std::vector<std::string> rows = lines_of(run(add));
  ASSERT_EQ(rows.size(), 3U);
  EXPECT_THAT(rows[1], testing::StartsWith("\"Jos\u00E9 Garc\u00EDa\",\"Jos\u00E9-Garc\u00EDa\","));
  run({"inarow", "token", "import", plain_address, "--name", "lee-ann"},
      rows[2].substr(rows[2].rfind(',') + 1));
  EXPECT_THAT(complaint({"inarow-bot", "play", address, "--name", "lee-ann"}, 1, "stranger"),
              HasSubstr("reset-token"));

  hand_in("../class.csv", "Lee, Ann\nBo\n");
  Process& again = start(add);
  EXPECT_EQ(again.wait(), 1);
  EXPECT_THAT(again.errors(), HasSubstr("Lee-Ann is taken"));
  EXPECT_THAT(again.output(), HasSubstr("\"Bo\",\"Bo\","));
  hand_in("../class.csv", "Cy\nJos\xE9\n");
  EXPECT_THAT(complaint(add), HasSubstr("class.csv:2: this is not UTF-8"));
}

}  // namespace
}  // namespace inarow::test
