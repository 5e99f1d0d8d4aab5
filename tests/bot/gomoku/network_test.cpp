#include "bot/search/gomoku/network/network.hpp"

#include <gtest/gtest.h>

#include <memory>

#include "tests/bot/gomoku/boards.hpp"

namespace inarow::search::gomoku {
namespace {

void expect_every_path_to_agree(const Network& network, const Game& game) {
  const auto position = std::make_unique<Position>(game.rules());
  position->follow(game);
  BySpot<Sighting> room;
  const auto cells = sightings(*position, room);
  ASSERT_EQ(paths().back().name, "plain");
  const auto plain = std::make_unique<Impression>();
  const Score score = paths().back().run(network, cells, *plain);
  for (const Path& path : paths()) {
    const auto impression = std::make_unique<Impression>();
    EXPECT_EQ(path.run(network, cells, *impression), score) << path.name;
    EXPECT_TRUE(impression->states == plain->states) << path.name;
    EXPECT_EQ(impression->doubt, plain->doubt) << path.name;
    EXPECT_TRUE(impression->taste == plain->taste) << path.name;
    EXPECT_TRUE(impression->messages == decltype(Impression::messages){}) << path.name;
  }
}

TEST(GomokuNetwork, EveryPathGivesTheSameNumbers) {
  std::mt19937_64 random(5);
  for (const char* name : {"gomoku", "renju", "caro", "20x20x5", "5x20x4"}) {
    for (const int plies : {0, 1, 12, 61}) {
      const Game game = test::unfinished_game(random, test::rules_of(name), plies);
      expect_every_path_to_agree(Network::of(regime_of(game.rules(), game.to_move())), game);
    }
  }
}

TEST(GomokuNetwork, PathsAgreeWhereSumsReachTheEndsOfTheirRange) {
  std::mt19937_64 random(6);
  const auto network = std::make_unique<Network>(weights::Regime::plain);
  const auto scramble = [&](weights::Row& row) {
    for (std::int16_t& number : row) {
      number = static_cast<std::int16_t>(test::random_int(random, -INT16_MAX, INT16_MAX));
    }
  };
  for (Network::Profiled& profiled : network->profiles[0]) {
    scramble(profiled.state);
    scramble(profiled.message);
  }
  std::ranges::for_each(network->silence, scramble);
  scramble(network->relay_bias);
  expect_every_path_to_agree(*network,
                             test::unfinished_game(random, test::rules_of("20x20x5"), 80));
}

TEST(GomokuWeights, AFileIsReadWholeOrRefused) {
  std::string bytes = "inarow lines weights 2\n\x01\x02\xFE\xFF";
  bytes.resize(bytes.size() - 4 + weights::row_count * sizeof(weights::Row));
  EXPECT_LT(bytes.size(), 4'000'000);
  EXPECT_EQ(weights::from_file(bytes)[0][0], 0x0201);
  EXPECT_EQ(weights::from_file(bytes)[0][1], -2);
  EXPECT_THROW(weights::from_file(bytes.substr(0, bytes.size() - 1)), std::runtime_error);
  EXPECT_THROW(weights::from_file(std::string(bytes).replace(21, 1, "1")), std::runtime_error);
}

}  // namespace
}  // namespace inarow::search::gomoku
