#include <gmock/gmock.h>

#include <set>

#include "tests/bot/search/duel.hpp"
#include "tests/support/games.hpp"

namespace inarow::search {
namespace {

using test::game_of;

/// The moves that a level makes over many seeds.
std::set<Cell> choices(Level level, const Game& game) {
  std::set<Cell> cells;
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    cells.insert(make_player({level, seed})->choose(game, {.nodes = 5000}));
  }
  return cells;
}

TEST(Levels, NamesRoundTrip) {
  for (const Level level : all_levels()) EXPECT_EQ(parse_level(to_string(level)), level);
  EXPECT_EQ(parse_level("MAX"), Level::max);
  EXPECT_THAT(parse_level("best").error(), testing::HasSubstr("'best' is not a level"));
}

TEST(Levels, MoveLegallyUnderAnyRulesHoweverTightTheLimits) {
  const std::atomic<bool> cancelled = true;
  const std::array limits{Limits{.time = Millis{0}}, Limits{.nodes = 1}, Limits{.nodes = 300},
                          Limits{.cancelled = &cancelled}};
  for (const Level level : all_levels()) {
    std::mt19937_64 random(3);
    const auto player = make_player({level});
    for (int i = 0; i < 60; ++i) {
      const Ruleset rules = test::random_rules(random, i % 3 == 0 ? 20 : 8);
      Game game = test::random_game(random, rules, test::random_int(random, 0, rules.cells()));
      if (game.over()) game.undo();
      EXPECT_FALSE(game.check(player->choose(game, limits[i % limits.size()]))) << rules.name();
    }
  }
}

TEST(Levels, RepeatUnderOneSeedAndVaryBetweenSeeds) {
  for (const char* rules : {"tictactoe", "four", "connect4"}) {
    for (const Level level : all_levels()) {
      const auto moves = [&](std::uint64_t seed) {
        const auto player = make_player({level, seed});
        return test::play_out(game_of(rules, ""), *player, *player, {.nodes = 3000}).moves();
      };
      EXPECT_EQ(moves(1), moves(1)) << rules << " " << to_string(level);
      EXPECT_GT((std::set{moves(1), moves(2), moves(3)}).size(), 1U)
          << rules << " " << to_string(level);
    }
  }
}

TEST(Levels, EachScoresSeventyPercentAgainstTheOneBelow) {
  for (const char* name : {"connect4", "gomoku"}) {
    const Ruleset rules = test::rules_of(name);
    const Limits limits{.nodes = 3000};
    EXPECT_GE(test::duel(rules, Level::easy, Level::random, 60, limits).score(), 0.7) << name;
    EXPECT_GE(test::duel(rules, Level::classic, Level::easy, 60, limits).score(), 0.7) << name;
    EXPECT_GE(test::duel(rules, Level::hard, Level::classic, 20, limits).score(), 0.7) << name;
  }
}

TEST(Classic, WinsBeforeItBlocks) {
  EXPECT_THAT(choices(Level::classic, game_of("tictactoe", "1 4 2 5")),
              testing::ElementsAre(Cell{0, 2}));
}

TEST(Classic, Blocks) {
  EXPECT_THAT(choices(Level::classic, game_of("tictactoe", "1 5 2")),
              testing::ElementsAre(Cell{0, 2}));
}

TEST(Classic, TakesTheCentreAndThenACorner) {
  EXPECT_THAT(choices(Level::classic, Game()), testing::ElementsAre(Cell{1, 1}));
  EXPECT_THAT(choices(Level::classic, game_of("tictactoe", "5")),
              testing::ElementsAre(Cell{0, 0}, Cell{0, 2}, Cell{2, 0}, Cell{2, 2}));
}

TEST(Classic, SeldomFallsForARememberedGame) {
  const Game remembered = game_of("connect4", "4 4 4 4 4 4 5 5 3 2 6");
  const auto classic = make_player({Level::classic, 1});
  int falls = 0;
  for (int i = 0; i < 200; ++i) {
    int ply = 1;
    while (ply < remembered.plies() &&
           classic->choose(remembered.up_to(ply), {}) == remembered.moves()[ply]) {
      ply += 2;
    }
    if (ply == remembered.plies()) ++falls;
  }
  EXPECT_LE(falls, 30);
}

TEST(Easy, SometimesBlocksAndSometimesDoesNot) {
  const std::set<Cell> cells = choices(Level::easy, game_of("tictactoe", "1 5 2"));
  EXPECT_TRUE(cells.contains({0, 2}));
  EXPECT_GT(cells.size(), 1U);
}

TEST(Hard, StopsAnOpenThreeOnTheBottomRow) {
  EXPECT_THAT(choices(Level::hard, game_of("connect4", "4 4 3")),
              testing::IsSubsetOf({Cell{5, 1}, Cell{5, 4}}));
}

}  // namespace
}  // namespace inarow::search
