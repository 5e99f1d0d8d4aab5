#include <csignal>

#include "bot/load/histogram.hpp"
#include "tests/e2e/programs.hpp"

namespace inarow::test {
namespace {

class Load : public Programs {
 protected:
  Words load(const Words& options) const {
    Words words{"inarow-bot", "load", address, "--json"};
    words.insert(words.end(), options.begin(), options.end());
    return words;
  }
};

TEST(Histogram, GivesPercentilesWithinOnePercent) {
  load::Histogram times;
  EXPECT_EQ(times.percentile_ms(0.5), 0);
  for (int ms = 1; ms <= 1000; ++ms) times.add(std::chrono::milliseconds{ms});
  EXPECT_NEAR(times.percentile_ms(0.5), 500, 5.1);
  EXPECT_NEAR(times.percentile_ms(0.99), 990, 10);
  EXPECT_NEAR(times.percentile_ms(1), 1000, 10.1);
}

TEST_F(Load, ItsCountsAreThoseOfTheServersRecords) {
  serve({"--trust", "127.0.0.1"});
  const Json result = Json::parse(run(load({"--pairs", "5", "--seconds", "0.3", "--stay", "2",
                                            "--spectators", "3", "--game", "connect4"})));
  const std::vector<Json> games =
      expect_scores_to_be_the_sum_of_the_games({address, "--game", "connect4"});
  std::size_t moves = 0;
  for (const Json& game : games) {
    EXPECT_EQ(game.at("rated"), true);
    moves += game.at("moves").size();
  }
  EXPECT_GE(games.size(), 5U);
  EXPECT_EQ(result.at("games"), games.size());
  EXPECT_EQ(result.at("moves"), moves);
  EXPECT_LE(result.at("p50_ms"), result.at("p99_ms"));
}

TEST_F(Load, ItPlaysThroughAnOpeningRule) {
  serve({"--trust", "127.0.0.1"});
  const Json result =
      Json::parse(run(load({"--pairs", "1", "--seconds", "0.1", "--game", "renju+soosyrv"})));
  EXPECT_GE(result.at("games"), 1);
}

TEST_F(Load, AtAFixedRateItOffersNoMoreThanThat) {
  serve();
  const Json result = Json::parse(run(load({"--pairs", "2", "--seconds", "0.5", "--rate", "20"})));
  EXPECT_LE(result.at("moves"), 10 + 2 * 9 + 2) << "ten, and the rest of the last games";
  EXPECT_GE(result.at("games"), 2);
  EXPECT_LE(result.at("moves_per_second"), 20 + 4) << "each pair's first move is due at once";
}

TEST_F(Load, IdlePairsHoldTheirSeatsAfterTwoMoves) {
  serve();
  Process& idle = start(load({"--pairs", "3", "--seconds", "60", "--idle"}));
  idle.await_error("6 players are seated");
  const auto games =
      objects_of(run({"inarow-server", "admin", "games", "--json", "--data", folder / "data"}));
  ASSERT_EQ(games.size(), 3U);
  for (const Json& game : games) EXPECT_EQ(game.at("plies"), 2);
  idle.signal(SIGINT);
  EXPECT_EQ(idle.wait(), 0);
  EXPECT_EQ(Json::parse(idle.output()).at("moves"), 6);
}

TEST_F(Load, ARefusalEndsItAndNamesTheRemedy) {
  serve({"--name-rate", "3/1h"});
  EXPECT_THAT(complaint(load({"--pairs", "2", "--seconds", "1"})), HasSubstr("--trust"));
}

}  // namespace
}  // namespace inarow::test
