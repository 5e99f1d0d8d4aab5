#include <future>

#include "server/server.hpp"
#include "tests/operator/operated.hpp"

namespace inarow::test {
namespace {

class Restart : public Operated {
 protected:
  void expect_normal_endings(const std::string& rules, std::size_t count) {
    const auto games = expect_scores_to_be_the_sum_of_the_games({address, "--game", rules});
    EXPECT_EQ(games.size(), count);
    for (const Json& game : games) EXPECT_THAT(game.at("reason"), testing::AnyOf("line", "full"));
  }
};

TEST_F(Restart, AHundredBotGamesOverTlsAllFinishNormally) {
  Process& server = serve();
  // Random games on this board last about a hundred moves, so the signal finds all of them live.
  const Words playing{"--level", "random", "--game",     "gomoku",
                      "--games", "100",    "--parallel", "100"};
  Process& one = start_bot("one", playing);
  Process& two = start_bot("two", playing);
  one.await("\"start\"", 100);
  one.await("\"move\"", 200);
  stop(server);

  EXPECT_THAT(serve().await_error("serving from"), ContainsRegex(" [1-9][0-9]* games in play"));
  for (Process* bot : {&one, &two}) {
    EXPECT_EQ(bot->wait(), 0) << bot->errors();
    EXPECT_THAT(bot->errors(), HasSubstr("reconnected"));
  }
  expect_normal_endings("gomoku", 100);
}

TEST_F(Restart, WhatWasCommittedOnTheLoopsOwnThreadIsThere) {
  std::filesystem::create_directory(folder / "data");
  {
    server::Store store(folder / "data/inarow.db", server::Store::Durability::crash);
    EventLoop loop;
    server::Server embedded(loop, store, {.listen = served(), .commit_inline = true});
    address = embedded.address().server();
    [[maybe_unused]] const auto serving = std::async(std::launch::async, [&] { embedded.run(); });
    const std::shared_ptr<void> stopper(nullptr,
                                        [&](void*) { loop.post([&] { embedded.shut_down(); }); });
    const Words playing{"--level", "random", "--games", "20", "--parallel", "4"};
    Process& one = start_bot("one", playing);
    EXPECT_EQ(start_bot("two", playing).wait(), 0);
    EXPECT_EQ(one.wait(), 0);
  }
  serve();
  expect_normal_endings("tictactoe", 20);
}

}  // namespace
}  // namespace inarow::test
