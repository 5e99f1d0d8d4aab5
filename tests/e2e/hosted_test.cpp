#include <csignal>

#include "tests/e2e/programs.hpp"

namespace inarow::test {
namespace {

using Hosted = Programs;

TEST_F(Hosted, BotsPlayExactlyTheirGamesAndAfterARestartScoresAreTheSumOfThem) {
  Process& server = serve();
  Process& weak = start_bot("weak", {"--level", "random", "--games", "20", "--parallel", "3"});
  Process& strong = start_bot("strong", {"--games", "20", "--parallel", "2"});
  EXPECT_EQ(weak.wait(), 0) << weak.errors();
  EXPECT_EQ(strong.wait(), 0) << strong.errors();
  server.signal(SIGTERM);
  EXPECT_EQ(server.wait(), 0);
  EXPECT_EQ(server.output(), "listening on " + address + "\n");

  serve();
  const auto games = expect_scores_to_be_the_sum_of_the_games({address});
  ASSERT_EQ(games.size(), 20U);
  EXPECT_EQ(std::ranges::count(games, "weak", [](const Json& game) { return game.at("a"); }), 10);
  const Json leader = objects_of(run({"inarow", "scores", address, "--json"})).at(0);
  EXPECT_EQ(leader.at("name"), "strong");
  EXPECT_EQ(leader.at("losses"), 0);

  std::string results;
  for (const Json& game : games) results += game.at("result").get<std::string>() + "\n";
  EXPECT_EQ(run({"inarow", "judge"}, run({"inarow", "export", address})), results);
}

TEST_F(Hosted, ASpectatorWithNoIdFollowsThePublicGame) {
  serve();
  auto [ann, bo] = seat_two();
  ann.type("1\n2\n");
  bo.type("4\n");
  bo.await("\"ply\":3");
  Process& guest = feed({"inarow", "watch", address, "--json"}, "");
  guest.await("\"ply\":3");
  bo.type("resign\n");
  EXPECT_EQ(guest.wait(), 0);
  EXPECT_EQ(story_of(guest.output()), "start 1 2 3 A resign");
}

TEST_F(Hosted, FriendsMeetThroughItPrivately) {
  Process& server = serve({"--log-level", "debug"});
  Process& ann = feed({"inarow", "host", "--on", address, "--json"}, "1\n2\n3\n", "ann");
  const std::string invitation = Json::parse(ann.await("invite")).at("address");
  EXPECT_THAT(complaint({"inarow", "join", invitation + "0", "--name", "bo"}),
              HasSubstr("no invitation"));
  EXPECT_EQ(story_of(run({"inarow", "join", invitation, "--name", "bo", "--json"}, "4\n5\n")),
            "start 1 2 3 4 5 A line");
  EXPECT_EQ(run({"inarow", "export", address}), "");
  EXPECT_THAT(run({"inarow", "join", address, "--name", "bo"}, "history\n"),
              HasSubstr("X won (line)"));
  server.await_error("(private)");
  EXPECT_EQ(server.errors().find(invitation.substr(invitation.find('/') + 1)), std::string::npos);
}

TEST_F(Hosted, TheLobbyListsASeekToJoinAndABotSaysWhyItDeclines) {
  serve();
  start_bot("toe", {"--game", "four", "--level", "random"}).await_error("waiting");
  const std::string lobby = run({"inarow", "join", address}, "players\nseeks\njoin 1\nresign\n");
  EXPECT_THAT(lobby, HasSubstr("toe (bot, 1500?)  four, 5+3, rated"));
  EXPECT_THAT(lobby, HasSubstr("toe wins: tester resigned."));
  Process& challenger = feed({"inarow", "join", address, "--opponent", "toe"}, "");
  EXPECT_EQ(challenger.wait(), 1);
  EXPECT_THAT(challenger.errors(), HasSubstr("declined: this bot plays four, 5+3, rated"));
}

TEST_F(Hosted, ABotTakesARangeOfChallengesBesideItsSeekAndSaysWhyItDeclines) {
  serve();
  Process& bot =
      start_bot("toe", {"--level", "random", "--game", "gomoku", "--accept", "four", "--accept",
                        "connect4", "--accept-clocks", "10+0..15+10", "--accept-stakes", "casual"});
  bot.await_error("waiting for an opponent");
  const Words challenge{"inarow", "join",   address,    "--opponent",
                        "toe",    "--game", "connect4", "--casual"};
  EXPECT_THAT(errors_of(challenge, 1), HasSubstr("declined: this bot plays only at 10+0 to 15+10"));

  Process& ann = start({"inarow", "join", address, "--name", "ann"}, "ann");
  ann.type("bots\n");
  ann.await("takes four, connect4; 10+0 to 15+10; casual");
  ann.type("challenge toe\n");
  const Json started = Json::parse(bot.await("\"start\""));
  EXPECT_EQ(started.at("game"), "four");
  EXPECT_EQ(started.at("clock"), "10+0");
  EXPECT_THAT(errors_of(joined(challenge, {"--clock", "10+5"}), 1), HasSubstr("this bot is busy"));
  ann.type("resign\n");
  bot.await("\"end\"");
  EXPECT_THAT(run({"inarow", "join", address, "--game", "gomoku"}, "resign\n"),
              HasSubstr("toe wins"));
}

TEST_F(Hosted, ARangeThatMakesNoSenseIsRefusedBeforeTheBotConnects) {
  const auto fault = [this](const Words& options) {
    return errors_of(joined({"inarow-bot", "play", "127.0.0.1:1", "--name", "toe"}, options), 2);
  };
  EXPECT_THAT(fault({"--accept-stakes", "rated"}), HasSubstr("need --accept GAME"));
  EXPECT_THAT(fault({"--accept", "four", "--accept-clocks", "5+3..1+0"}), HasSubstr("is slower"));
  EXPECT_THAT(fault({"--accept", "four", "--accept-clocks", "..soon"}), HasSubstr("not a clock"));
  EXPECT_THAT(fault({"--accept", "four", "--opponent", "bo"}), HasSubstr("does not go with"));
}

TEST_F(Hosted, ATakenNameIsRefusedAndTheDefaultOneIsNumbered) {
  serve();
  run({"inarow", "join", address});
  EXPECT_THAT(complaint({"inarow", "join", address, "--name", "TESTER"}, 1, "other"),
              HasSubstr("is taken. Choose another with --name"));
  for (int visit = 0; visit < 2; ++visit) {
    Process& other = feed({"inarow", "join", address}, "", "other");
    EXPECT_EQ(other.wait(), 0);
    EXPECT_THAT(other.errors(), HasSubstr("You are tester2"));
  }
  int tokens = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder / "other/tokens")) {
    if (!entry.is_regular_file()) continue;
    using std::filesystem::perms;
    EXPECT_EQ(entry.status().permissions(), perms::owner_read | perms::owner_write);
    ++tokens;
  }
  EXPECT_EQ(tokens, 1);
}

TEST_F(Hosted, WhatStopsAStartGetsOneLineWithTheNextStep) {
  Process& server = serve();
  EXPECT_THAT(complaint({"inarow-server", "--listen", address, "--data", folder / "other"}),
              testing::ContainsRegex("in use.*--listen"));
  EXPECT_THAT(complaint({"inarow", "host", "--listen", address}), HasSubstr("in use"));
  EXPECT_THAT(complaint({"inarow-server", "--listen", "127.0.0.1:0", "--data", folder / "data"}),
              HasSubstr("another server is using"));
  EXPECT_THAT(
      complaint({"inarow-server", "--listen", "127.0.0.1:0", "--data", folder / "data/lock/x"}),
      testing::ContainsRegex("cannot write.*--data"));
  server.signal(SIGTERM);
  server.wait();
  for (const Words& words : {Words{"inarow", "join", address}, Words{"inarow", "scores", address},
                             Words{"inarow-bot", "play", address, "--name", "toe"}}) {
    EXPECT_THAT(complaint(words), HasSubstr("connection refused. Is inarow-server running there?"));
  }
}

TEST_F(Hosted, ASecondClientTakesTheSeatAndTheFirstLeaves) {
  serve();
  auto [ann, bo] = seat_two();
  ann.type("1\n");
  bo.await("\"ply\":1");
  Process& laptop = feed({"inarow", "join", address, "--name", "ann", "--json"}, "2\n3\n", "ann");
  EXPECT_EQ(ann.wait(), 1);
  EXPECT_THAT(ann.errors(), HasSubstr("signed in from another client"));
  bo.type("4\n5\n");
  EXPECT_EQ(laptop.wait(), 0);
  EXPECT_EQ(story_of(laptop.output()), "start 1 2 3 4 5 A line");
}

TEST_F(Hosted, APlayerWhoDoesNotComeBackLosesWhenTheGraceEnds) {
  serve();
  auto [ann, bo] = seat_two({"--grace", "200ms"});
  ann.type("1\n");
  bo.type("4\n");
  ann.await("\"ply\":2");
  bo.signal(SIGINT);
  EXPECT_EQ(bo.wait(), 1);
  EXPECT_THAT(bo.errors(), HasSubstr("To resume it: inarow join " + address + " --name bo"));
  EXPECT_EQ(ann.wait(), 0);
  EXPECT_EQ(story_of(ann.output()), "start 1 2 away A abandoned");
}

TEST_F(Hosted, APlayerWhoDoesNotMoveLosesOnTime) {
  serve();
  auto [ann, bo] = seat_two({"--clock", "50ms/move"});
  ann.type("1\n");
  bo.type("4\n");
  EXPECT_EQ(bo.wait(), 0);
  EXPECT_EQ(story_of(bo.output()), "start 1 2 B timeout");
}

}  // namespace
}  // namespace inarow::test
