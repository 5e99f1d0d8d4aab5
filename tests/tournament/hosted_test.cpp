#include <csignal>

#include "tests/tournament/matches.hpp"

namespace inarow::test {
namespace {

using HostedTournament = Matches;

TEST_F(HostedTournament, IsCreatedEnteredStartedAndSurvivesAKill) {
  Process& server = serve();
  const std::string made = run({"inarow", "tournament", "create", address, "--title", "Cup",
                                "--game", "9x9x6", "--games", "4", "--json"});
  const std::string id = events(made, "tournament").at(0).at("id");
  const std::string entry = events(made, "invite").at(0).at("address");
  EXPECT_THAT(complaint({"inarow", "tournament", "start", address, id}), HasSubstr("two entrants"));

  Process& follower = start({"inarow", "tournament", "show", address, id, "--follow", "--json"});
  std::vector<Process*> bots;
  for (const char* name : {"ann", "bo", "cy"}) {
    bots.push_back(
        &start({"inarow-bot", "play", entry, "--name", name, "--level", "random"}, name));
  }
  follower.await("\"entrants\":3");
  EXPECT_THAT(complaint({"inarow", "tournament", "start", address, id}, 1, "stranger"),
              HasSubstr("organiser"));
  run({"inarow", "tournament", "start", address, id});
  follower.await("\"end\"");
  server.signal(SIGKILL);
  server.wait();
  serve();

  ASSERT_EQ(follower.wait(), 0) << follower.errors();
  for (Process* bot : bots) EXPECT_EQ(bot->wait(), 0) << bot->errors();
  const std::vector<Json> games = objects_of(run({"inarow", "export", address}));
  EXPECT_EQ(games.size(), 12U);
  expect_standings_from(games, follower.output());
  EXPECT_EQ(run({"inarow", "tournament", "list", address}),
            id + "  Cup: round-robin, 9x9x6, 5+3, casual; finished, 12 of 12 games\n");
}

}  // namespace
}  // namespace inarow::test
