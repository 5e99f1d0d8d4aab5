#include <csignal>

#include "tests/bot/programs/scripts.hpp"
#include "tests/e2e/programs.hpp"

namespace inarow::test {
namespace {

/// `inarow-bot play --engine` on a real server.
class Engines : public Programs {
 protected:
  static std::string broken(const std::string& arguments) {
    return "json:'" + script("broken_bot.sh") + "' " + arguments;
  }
  static std::string broken_brain(const std::string& fault) {
    return "gomocup:'" + script("pbrain-broken.sh") + "' " + fault;
  }

  /// Plays `random` to the end, and returns the engine's bot.
  Process& duel(const std::string& engine, Words options) {
    const std::string number = std::to_string(++duels_);
    Words rival = options;
    rival.insert(rival.end(), {"--level", "random"});
    Process& opponent = start_bot("rival" + number, rival);
    options.insert(options.end(), {"--engine", engine});
    Process& bot = start_bot("engine" + number, options);
    EXPECT_EQ(bot.wait(), 0) << bot.errors();
    EXPECT_EQ(opponent.wait(), 0) << opponent.errors();
    return bot;
  }

  /// Each game's ending: "lost crash", or "played" if the board decided it.
  static Words endings(Process& bot) {
    Words words;
    std::map<std::string, bool> was_a;
    for (const Json& event : objects_of(bot.output())) {
      if (event.at("event") == "start") {
        was_a[event.at("id")] = event.at("a").get<std::string>().starts_with("engine");
      }
      if (event.at("event") != "end") continue;
      const std::string reason = event.at("reason");
      const bool lost = event.at("result") == (was_a.at(event.at("id")) ? "B" : "A");
      words.push_back(reason == "line" || reason == "full" ? "played"
                                                           : (lost ? "lost " : "other ") + reason);
    }
    return words;
  }

 private:
  int duels_ = 0;
};

TEST_F(Engines, AJsonProgramLosesTheOneGameThatItFailsIn) {
  serve();
  for (const auto& [fault, reason] :
       std::map<std::string, std::string>{{"crash", "crash"},
                                          {"exit-when-ready", "crash"},
                                          {"flood", "protocol"},
                                          {"garbage", "protocol"},
                                          {"twice", "protocol"},
                                          {"illegal", "illegal"}}) {
    Process& bot = duel(broken(fault + " '" + folder / fault + "'"), {"--games", "2"});
    EXPECT_EQ(endings(bot), (Words{"lost " + reason, "played"})) << fault;
    EXPECT_THAT(bot.errors(), HasSubstr("(" + reason + "): it "));
    EXPECT_THAT(bot.errors(), HasSubstr(" to move after ["));
    EXPECT_THAT(bot.errors(), HasSubstr("my fault is " + fault));
  }
}

TEST_F(Engines, AGomocupEngineLosesEachGameThatItFailsIn) {
  serve();
  for (const auto& [fault, ending] :
       std::map<std::string, std::string>{{"none", "played"},
                                          {"crash", "lost crash"},
                                          {"flood", "lost protocol"},
                                          {"garbage", "lost protocol"},
                                          {"illegal", "lost illegal"}}) {
    Process& bot = duel(broken_brain(fault), {"--games", "2", "--game", "9x6x5"});
    EXPECT_EQ(endings(bot), (Words{ending, ending})) << fault;
  }
}

TEST_F(Engines, AGomocupEngineIsTakenThroughAnOpeningRule) {
  serve();
  const Words game{"--games", "2", "--game", "renju+yamaguchi", "--engine"};
  const auto with = [&game](const std::string& engine) {
    Words words = game;
    words.push_back(engine);
    return words;
  };
  start_bot("rival", with(broken("last")));
  Process& bot = start_bot("engine", with(broken_brain("none")));
  EXPECT_EQ(bot.wait(), 0) << bot.errors();
  EXPECT_EQ(endings(bot), Words(2, "played"));
}

TEST_F(Engines, AProgramThatHangsLosesEvenWithoutAClock) {
  serve();
  Process& bot = duel(broken("hang"), {"--games", "1", "--clock", "none", "--move-time", "10ms"});
  EXPECT_EQ(endings(bot), Words{"lost timeout"});
  EXPECT_THAT(bot.errors(), HasSubstr("it did not answer within 2030ms"));
}

TEST_F(Engines, OurOwnEnginePlaysSeveralGamesAtOnceInBothProtocols) {
  serve();
  const std::string engine = "'" + program("inarow-bot") + "' engine --level classic --protocol ";
  for (const char* protocol : {"json", "gomocup"}) {
    Process& bot = duel(protocol + (":" + engine) + protocol,
                        {"--games", "5", "--parallel", "2", "--game", "gomoku-exact"});
    EXPECT_EQ(endings(bot), Words(5, "played")) << protocol;
  }
}

TEST_F(Engines, AProgramThatCannotStartOrPlayIsReportedBeforeAnyConnection) {
  serve();
  for (const auto& [options, expected] : std::map<Words, std::string>{
           {{"--engine", "json:" + folder / "missing"}, "missing: there is no such file"},
           {{"--engine", broken("exit-at-start")},
            "exited with status 4\n  the end of its standard error:\n    broken_bot"},
           {{"--engine", broken("never-ready"), "--start-time", "50ms"}, "'ready' within 50ms"},
           {{"--engine", broken_brain("only-20"), "--game", "gomoku"}, "it refused gomoku"},
           {{"--engine", broken_brain("none")}, "cannot play tictactoe"}}) {
    Process& bot = start_bot("engine", options);
    EXPECT_EQ(bot.wait(), 1);
    EXPECT_THAT(bot.errors(), HasSubstr(expected));
    EXPECT_THAT(bot.errors(), testing::Not(HasSubstr("connected")));
  }
  EXPECT_EQ(start_bot("engine", {"--engine", broken("none"), "--level", "easy"}).wait(), 2);
  EXPECT_EQ(start_bot("engine", {"--engine", "remote:bo"}).wait(), 2);
}

TEST_F(Engines, AProgramThatCannotRestartEndsTheRun) {
  serve();
  start_bot("rival", {"--level", "random"});
  const std::string once = R"(json:sh -c 'mkdir "$0" || exit 7; echo ready; read x' ')";
  Process& bot = start_bot("engine", {"--engine", once + folder / "mark" + "'"});
  EXPECT_EQ(bot.wait(), 1);
  EXPECT_EQ(endings(bot), Words{"lost crash"});
  EXPECT_THAT(bot.errors(), HasSubstr("it exited with status 7"));
}

TEST_F(Engines, AnInvitationToAGameThatGomocupCannotExpressIsVoid) {
  serve();
  Process& ann = start({"inarow", "host", "--on", address, "--json"}, "ann");
  address = Json::parse(ann.await("invite")).at("address");
  Process& bot = start_bot("engine", {"--engine", broken_brain("none")});
  EXPECT_EQ(bot.wait(), 1);
  EXPECT_THAT(bot.errors(), HasSubstr("cannot play tictactoe"));
  EXPECT_EQ(story_of(bot.output()), "start Void aborted");
}

TEST_F(Engines, AGomocupEnginePlaysOnAfterATakeback) {
  serve();
  Process& ann = start({"inarow", "host", "--on", address, "--game", "gomoku", "--json"}, "ann");
  address = Json::parse(ann.await("invite")).at("address");
  Process& bot = start_bot("engine", {"--engine", broken_brain("none")});
  ann.type("h8\n");
  ann.await("\"ply\":2");
  ann.type("undo\n");
  ann.await(R"("event":"takeback")");
  ann.type("a15\n");
  EXPECT_THAT(bot.await("\"ply\":2", 2), HasSubstr("[0,1]"));
  ann.type("resign\n");
  EXPECT_EQ(bot.wait(), 0);
  EXPECT_EQ(story_of(bot.output()), "start 1 2 offer takeback 1 2 B resign");
}

TEST_F(Engines, AGomocupEngineOffersAgainAfterATakebackAndARestartOfTheServer) {
  Process& server = serve();
  Process& ann =
      start({"inarow", "host", "--on", address, "--game", "renju+soosyrv", "--json"}, "ann");
  const std::string home = std::exchange(address, Json::parse(ann.await("invite")).at("address"));
  Process& bot = start_bot("engine", {"--engine", broken_brain("none")});
  ann.type("h8\nh9\nh7\n");
  ann.await(R"("choice":"count")");
  ann.type("swap\n");
  ann.await(R"("choice":"offer")", 2);
  ann.type("undo\n");
  ann.await(R"("event":"takeback")");
  server.signal(SIGKILL);
  server.wait();
  address = home;
  serve();
  ann.type("swap\n");
  EXPECT_THAT(ann.await(R"("choice":"offer")", 3), HasSubstr("[0,1]"));
  ann.await(R"("choice":"offer")", 4);
  ann.type("resign\n");
  EXPECT_EQ(bot.wait(), 0) << bot.errors();
}

TEST_F(Engines, NothingOutlivesTheRunnerHoweverItEnds) {
  serve();
  for (const int signal : {SIGINT, SIGKILL}) {
    const std::string fifo = folder / std::to_string(signal);
    const Lifeline lifeline(fifo);
    const std::string engine = "json:'" + script("clinging_bot.sh") + "' '" + fifo + "'";
    Process& bot = start_bot("engine", {"--engine", engine, "--parallel", "3"});
    bot.await_error("waiting for");
    ASSERT_TRUE(lifeline.held());
    bot.signal(signal);
    EXPECT_EQ(bot.wait(), signal == SIGINT ? 0 : -SIGKILL);
    EXPECT_TRUE(lifeline.released());
  }
}

}  // namespace
}  // namespace inarow::test
