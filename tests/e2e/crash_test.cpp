#include <csignal>
#include <random>

#include "tests/e2e/under_play.hpp"

namespace inarow::test {
namespace {

class Crash : public UnderPlay {};

TEST_F(Crash, KillsUnderPlayLoseNoMoveAndNoResult) {
  const int kills = times_asked("INAROW_KILLS", 6);
  std::mt19937 random(1);
  Process* server = &serve();
  start_bots();
  for (int kill = 1; kill <= kills; ++kill) {
    const auto lines = static_cast<int>(lines_of(bots[0]->output()).size());
    bots[0]->await("event", lines + 20 + static_cast<int>(random() % 100));
    server->signal(SIGKILL);
    server->wait();
    server = &serve();
    for (Process* bot : bots) bot->await_error("reconnected", kill);
  }
  expect_all_to_be_there(stop_bots());
}

TEST_F(Crash, AFailedCommitAcknowledgesNothingAndStopsTheServer) {
  // To the server, a limit on the size of files is a disk that fills up.
  Process& server = serve({}, "ulimit -f 4000");
  start_bots();
  EXPECT_EQ(server.wait(), 1);
  EXPECT_THAT(lines_of(server.errors()).back(), HasSubstr("cannot save to"));
  const auto seen = stop_bots();
  serve();
  expect_all_to_be_there(seen);
}

TEST_F(Crash, PeopleAndAnOpenInvitationRideOutARestart) {
  Process& server = serve();
  auto [ann, bo] = seat_two();
  Process& host =
      feed({"inarow", "host", "--on", address, "--json", "--name", "cy"}, "resign\n", "cy");
  const std::string invitation = Json::parse(host.await("invite")).at("address");
  ann.type("1\n");
  bo.await("\"ply\":1");
  server.signal(SIGTERM);
  EXPECT_EQ(server.wait(), 0);
  bo.await_error("Reconnecting");
  bo.type("4\n5\n");
  ann.type("2\n3\n");

  serve();
  EXPECT_EQ(bo.wait(), 0);
  EXPECT_THAT(bo.errors(), HasSubstr("Reconnected"));
  EXPECT_THAT(story_of(bo.output()), testing::EndsWith("3 4 5 A line"));
  Process& guest = start({"inarow", "join", invitation, "--json"});
  EXPECT_EQ(guest.wait(), 0);
  EXPECT_EQ(host.wait(), 0);
  EXPECT_THAT(story_of(host.output()), testing::MatchesRegex("invite start .*B resign"));
}

}  // namespace
}  // namespace inarow::test
