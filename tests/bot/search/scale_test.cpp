#include "bot/search/levels/scale.hpp"

#include <gmock/gmock.h>

#include <map>

#include "tests/bot/search/duel.hpp"
#include "tests/support/games.hpp"

namespace inarow::search {
namespace {

using test::rules_of;

/// The higher steps take minutes, and are left to `bench-scale`.
TEST(LevelScale, EachLowerLevelScoresSixtyToEightyFivePercentAgainstTheOneBelow) {
  for (const auto& [name, top, games] :
       {std::tuple{"connect4", 6, 600}, {"four", 7, 1500}, {"gomoku", 3, 200}, {"renju", 2, 200}}) {
    for (int rung = 1; rung < top; ++rung) {
      EXPECT_THAT(test::duel(rules_of(name), numbered_levels.at(rung), numbered_levels.at(rung - 1),
                             games, {})
                      .score(),
                  testing::AllOf(testing::Ge(0.6), testing::Le(0.85)))
          << name << ", level " << rung + 1;
    }
  }
}

TEST(LevelScale, RatingsNeverFallAndEveryLevelHasAManner) {
  for (const std::string_view name : Ruleset::preset_names) {
    const Ruleset rules = rules_of(name);
    EXPECT_TRUE(std::ranges::is_sorted(numbered_levels, {}, [&](Level level) {
      return rating_of(level, rules);
    })) << name;
    for (const Level level : all_levels()) EXPECT_NE(manner_of(level, rules), "");
  }
}

/// Whoever has learnt one game by heart needs the level to repeat all its moves.
TEST(LevelScale, NoLevelPlaysTheSameGameOftenAgainstTheSameMoves) {
  const Game start = test::game_of("connect4", "");
  for (const Level level : all_levels()) {
    std::map<std::vector<Cell>, int> counts;
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
      const auto player = make_player({level, seed, std::size_t{4} << 20U});
      Game game = start;
      while (!game.over() && game.plies() < 11) {
        // The centre until it is full, and then from the left.
        const Cell rote =
            game.check(game.landing(3)) ? game.legal_moves().front() : game.landing(3);
        game.play(game.to_move() == Side::a ? rote : player->choose(game, {.nodes = 20'000}))
            .value();
      }
      EXPECT_LE(++counts[game.moves()], 8) << to_string(level);
    }
  }
}

std::optional<Level> match_after(Level level, const std::vector<double>& scores) {
  std::vector<GameAgainst> games;
  games.reserve(scores.size());
  for (const double score : scores) games.push_back({level, score});
  return close_match(games, rules_of("connect4"));
}

TEST(CloseMatch, FollowsTheResultsOnceThereAreAFew) {
  EXPECT_EQ(match_after(Level::five, {1, 1}), std::nullopt);
  EXPECT_EQ(match_after(Level::five, {1, 0, 0.5}), Level::five);
  EXPECT_THAT(match_after(Level::five, {1, 1, 1}), testing::AnyOf(Level::seven, Level::eight));
  EXPECT_THAT(match_after(Level::five, {0, 0, 0}), testing::AnyOf(Level::two, Level::three));
  EXPECT_EQ(match_after(Level::one, {0, 0, 0}), Level::one);
  EXPECT_EQ(match_after(Level::max, {1, 1, 1}), Level::ten);
}

}  // namespace
}  // namespace inarow::search
