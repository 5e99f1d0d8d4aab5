#include <csignal>
#include <fstream>
#include <set>

#include "tests/tournament/matches.hpp"

namespace inarow::test {
namespace {

TEST_F(Matches, KilledAndInterruptedSeveralTimesItEndsWithEachGameOnce) {
  const Words command = match({"random", "classic", broken("script", "none"), "--game", "9x9x6",
                               "--games", "12", "--concurrency", "2", "--json"});
  std::map<std::string, Json> seen_endings;
  std::map<std::pair<std::string, int>, Json> seen_moves;
  const auto note = [&](std::string output) {
    output.resize(output.rfind('\n') + 1);
    for (const Json& end : events(output, "end")) {
      EXPECT_TRUE(seen_endings.emplace(end.at("id"), end.at("result")).second) << "ended twice";
    }
    for (const Json& move : events(output, "move")) {
      seen_moves[{move.at("id"), move.at("ply")}] = move.at("cell");
    }
  };
  for (const int signal : {SIGKILL, SIGINT, SIGKILL, SIGTERM, SIGKILL}) {
    Process& runner = start(command);
    runner.await("\"end\"");
    runner.signal(signal);
    const int status = runner.wait();
    if (signal != SIGKILL) {
      EXPECT_EQ(status, 1);
      EXPECT_THAT(runner.errors(), HasSubstr("same command again"));
    }
    note(runner.output());
  }
  const std::string output = run(command);
  note(output);

  std::map<std::string, Json> by_id;
  std::map<std::pair<std::string, std::string>, int> by_sides;
  for (const Json& game : records()) {
    EXPECT_THAT(game.at("reason"), testing::AnyOf("line", "full"));
    by_id[game.at("id")] = game;
    ++by_sides[{game.at("a"), game.at("b")}];
  }
  EXPECT_EQ(by_id.size(), 36U);
  for (const auto& [sides, count] : by_sides) EXPECT_EQ(count, 6);
  for (const auto& [id, result] : seen_endings) EXPECT_EQ(by_id.at(id).at("result"), result);
  for (const auto& [key, cell] : seen_moves) {
    EXPECT_EQ(by_id.at(key.first).at("moves").at(key.second - 1), cell);
  }
  expect_standings_from(records(), output);
}

TEST_F(Matches, AFinishedOneIsOnlyReportedAgain) {
  const Words command = match({"random", "random", "--games", "4", "--json"});
  const std::string first = run(command);
  const std::vector<Json> games = records();
  EXPECT_EQ(objects_of(run(command)), events(first, "standing"));
  EXPECT_EQ(records(), games);
}

TEST_F(Matches, FilesThatAPowerCutLeftUnfinishedCostNoGameAndNoLaterNote) {
  const Words command = match({"random", "random", "--games", "4"});
  run(command);
  std::vector<Json> games = records();
  std::filesystem::resize_file(folder / "out/games.jsonl", 10);
  std::filesystem::create_directory(folder / "out/notes");
  const std::string note = R"({"ply":1,"comment":"again"})";
  std::ofstream(folder / "out/notes/" + games.at(0).at("id").get<std::string>() + ".jsonl")
      << R"({"ply":1,"comm)" << std::string(9, '\0') << note << '\n';
  run(command);
  games.at(0)["notes"] = Json::array({Json::parse(note)});
  EXPECT_EQ(records(), games);
}

TEST_F(Matches, OtherSettingsAreRefusedNamingTheDifference) {
  run(match({"random", "classic", "--games", "2", "--seed", "5"}));
  const std::vector<Json> games = records();
  EXPECT_THAT(complaint(match({"random", "classic", "--games", "4"})),
              HasSubstr("--games is 2, not 4"));
  EXPECT_THAT(complaint(match({"random", "easy", "--games", "2"})),
              HasSubstr("entrant 2 is classic=classic, not easy=easy"));
  EXPECT_THAT(complaint(match({"random", "classic", "--games", "2", "--game", "four"})),
              HasSubstr("--game is tictactoe, not four"));
  EXPECT_THAT(complaint(match({"random", "classic", "--games", "2", "--seed", "6"})),
              HasSubstr("--seed is 5, not 6"));
  EXPECT_EQ(records(), games);
}

TEST_F(Matches, ARemoteEntrantFindsTheSamePortAndItsGameAfterAKill) {
  const Words command = match({broken("script", "none"), "remote:ann", "--games", "1", "--json"});
  Process& first_run = start(command);
  const std::string invitation = invitation_of(first_run);
  Process& ann = start({"inarow", "join", invitation, "--name", "ann", "--json"}, "ann");
  ann.type("5\n");
  ann.await("\"ply\":3");
  first_run.signal(SIGKILL);
  first_run.wait();

  Process& second_run = start(command);
  EXPECT_EQ(invitation_of(second_run), invitation);
  ann.type("3\n7\n");
  EXPECT_EQ(second_run.wait(), 0) << second_run.errors();
  EXPECT_EQ(ann.wait(), 0) << ann.errors();
  EXPECT_EQ(events(ann.output(), "move").size(), 6U);
  EXPECT_THAT(story_of(ann.output()), testing::EndsWith("5 6 B line"));
}

TEST_F(Matches, FilesOfTheUsersOwnAreNeverReplaced) {
  std::filesystem::create_directories(folder / "out");
  for (const std::string name : {"settings.txt", "port", "forfeits", "games.jsonl"}) {
    const std::string path = folder / ("out/" + name);
    std::ofstream(path) << "depth: 5\n";
    EXPECT_THAT(complaint(match({"random", "random"})), HasSubstr(name + " is not from a match"));
    EXPECT_EQ(contents_of(path), "depth: 5\n");
    std::filesystem::remove(path);
  }
}

TEST_F(Matches, ARemoteNameGoesOnlyToSomeoneWithTheCode) {
  Process& runner = start(match({"random", "remote:ann", "--games", "1", "--json"}));
  const std::string invitation = invitation_of(runner);
  const std::string server = invitation.substr(0, invitation.rfind('/'));
  Process& stranger = start({"inarow-bot", "play", server, "--name", "ann"}, "stranger");
  stranger.await_error("waiting for an opponent");
  Process& ann = start({"inarow-bot", "play", invitation, "--name", "ann"}, "ann");
  EXPECT_EQ(ann.wait(), 0) << ann.errors();
  EXPECT_EQ(stranger.wait(), 1);
  EXPECT_EQ(runner.wait(), 0);
  EXPECT_THAT(records().at(0).at("reason"), testing::AnyOf("line", "full"));
}

}  // namespace
}  // namespace inarow::test
