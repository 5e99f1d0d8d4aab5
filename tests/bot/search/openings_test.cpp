// How the levels play the steps of an opening rule.
#include <gmock/gmock.h>

#include <set>

#include "bot/search/solver/solver.hpp"
#include "common/rules/named_opening.hpp"
#include "tests/bot/search/duel.hpp"
#include "tests/bot/search/minimax.hpp"
#include "tests/support/games.hpp"

namespace inarow::search {
namespace {

using test::game_of;
using test::rules_of;
using testing::AnyOf;

constexpr std::array renju_rules{"renju+rif", "renju+yamaguchi", "renju+soosyrv",
                                 "renju+taraguchi"};

/// As it would be typed.
std::string typed(const Act& act, const Game& game) {
  const Cell* const cell = std::get_if<Cell>(&act);
  return cell != nullptr ? cell_name(*cell, game.rules())
                         : choice_text(std::get<OpeningChoice>(act), game.rules());
}

std::string act_of_max(const char* rules, const std::string& acts) {
  const Game game = game_of(rules, acts);
  return typed(make_player({})->act(game, {.nodes = 20'000}), game);
}

TEST(Openings, EveryLevelGetsThroughEachOfRenjusRulesLegally) {
  std::uint64_t seed = 0;
  for (const char* name : renju_rules) {
    for (const Level level : all_levels()) {
      // The random level leads it into odd corners of the rule.
      const std::array players{make_player({.level = level, .seed = ++seed}),
                               make_player({.level = Level::random, .seed = ++seed})};
      for (const bool opens : {true, false}) {
        Game game(rules_of(name));
        while (game.in_opening()) {
          Player& player = *players.at((game.actor() == game.opener()) == opens ? 0 : 1);
          const Game& board = game.turn().must_choose ? stones_of(game) : game;
          EXPECT_FALSE(board.check(player.choose(game, {.nodes = 10}))) << name << ' ' << seed;
          ASSERT_TRUE(game.act(player.act(game, {.nodes = 10}))) << name << ' ' << seed;
        }
      }
    }
  }
}

TEST(Openings, MaxActsLegallyWithNoTimeAtAll) {
  const auto player = make_player({});
  for (const char* name : renju_rules) {
    for (Game game(rules_of(name)); game.in_opening();)
      ASSERT_TRUE(game.act(player->act(game, {.time = Millis{0}}))) << name;
  }
}

TEST(Openings, HardAndMaxChooseTheBetterColour) {
  for (const Level level : {Level::hard, Level::max}) {
    const auto swaps = [level](const char* rules, const char* acts) {
      return make_player({.level = level})->act(game_of(rules, acts), {.nodes = 100'000}) ==
             Act(ChoiceKind::swap);
    };
    EXPECT_TRUE(swaps("gomoku-exact+swap2", "h8 a1 h9"));
    EXPECT_FALSE(swaps("gomoku-exact+swap2", "a1 h8 o15"));
    EXPECT_TRUE(swaps("renju+swap2", "h8 a1 h9 two o1 i9"));
    EXPECT_TRUE(swaps("connect4+pie", "4"));
    EXPECT_FALSE(swaps("connect4+pie", "1"));
  }
}

TEST(Openings, MaxOffersADrawWhereThereIsOne) {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const auto player = make_player({.seed = seed});
    Game game(rules_of("tictactoe+swap2"));
    while (game.choices().empty()) game.act(player->act(game, {})).value();
    EXPECT_EQ(test::Minimax().score(game), 0) << seed;
  }
}

TEST(Openings, AnOpeningThatMaxFindsEvenMayBeAnsweredWithTwoMoreStones) {
  std::multiset<std::string> answers;
  // About one in eight is.
  for (std::uint64_t seed = 0; seed < 40 && !answers.contains("two"); ++seed) {
    const auto player = make_player({.seed = seed});
    Game game(rules_of("gomoku+swap2"));
    while (game.choices().empty()) game.act(player->act(game, {.nodes = 20'000})).value();
    answers.insert(typed(player->act(game, {.nodes = 1000}), game));
  }
  EXPECT_GT(answers.count("two"), 0U);
  // A proved draw is taken as it is.
  EXPECT_NE(act_of_max("tictactoe+swap2", "b2 a1 c3"), "two");
}

TEST(Openings, MaxVariesItsOpenings) {
  for (const char* name : {"renju+soosyrv", "renju+taraguchi"}) {
    std::set<std::string> codes;
    const auto player = make_player({});
    for (int i = 0; i < 10; ++i) {
      Game game(rules_of(name));
      while (game.plies() < 3) game.act(player->act(game, {.nodes = 2000})).value();
      codes.insert(named_opening(game).value().code);
    }
    EXPECT_GE(codes.size(), 5U) << name;
  }
}

// Kagetsu (h8 h9 i9) and Hogetsu (h8 i9 i7) are known wins for X.
TEST(Openings, WithTwoOffersMaxTakesXInAWinningOpening) {
  EXPECT_EQ(act_of_max("renju+rif", "h8 h9 i9"), "swap");
  EXPECT_EQ(act_of_max("renju+rif", "h8 i9 i7"), "swap");
  EXPECT_EQ(act_of_max("renju+yamaguchi", "h8 i9 i7 count 1"), "swap");
}

TEST(Openings, TheBetterXStandsTheMoreOffersMaxAsksFor) {
  // O has thrown the fourth stone away.
  EXPECT_EQ(act_of_max("renju+soosyrv", "h8 h9 i9 a1"), "count 8");
  // X's two stones are apart, and O's make an open two.
  EXPECT_THAT(act_of_max("renju+soosyrv", "h8 i9 f6 i8"), AnyOf("count 1", "count 2"));
}

TEST(Openings, MaxOffersIfItsWorstOfferIsGoodAndOtherwiseDoesNot) {
  EXPECT_THAT(act_of_max("renju+soosyrv", "h8 h9 i9 a1 count 2"), testing::StartsWith("offer"));
  EXPECT_EQ(act_of_max("renju+soosyrv", "h8 i9 f6 i8 count 8"), "swap");
  EXPECT_THAT(act_of_max("renju+taraguchi", "h8 h9 i9 e11"), testing::StartsWith("offer"));
  EXPECT_THAT(act_of_max("renju+taraguchi", "h8 i9 f6 i8"),
              testing::Not(testing::StartsWith("offer")));
}

TEST(Openings, LaterOffersNeedNoSearch) {
  const auto offers = [](std::uint64_t later_nodes) {
    const auto player = make_player({});
    Game game = game_of("renju+yamaguchi", "h8 h9 h7 count 12 h6");
    for (std::uint64_t nodes = 20'000; game.turn().step == Step::offer; nodes = later_nodes)
      game.act(player->act(game, {.nodes = nodes})).value();
    return game.offers();
  };
  EXPECT_EQ(offers(0), offers(1'000'000'000));
  for (const Cell cell : offers(0))
    EXPECT_LE(std::max(std::abs(cell.row - 7), std::abs(cell.col - 7)), 4);
}

TEST(Openings, MaxKeepsTheOfferThatIsWorstForX) {
  EXPECT_EQ(act_of_max("renju+yamaguchi", "h8 i9 f6 count 3 i8 offer i7 offer a15 offer g7"),
            "a15");
}

TEST(Openings, TheSolverTakesTheStonesAsTheyStandWhereAChoiceIsDue) {
  const Game game = game_of("renju+soosyrv", "h8 h9 i9 g7");
  Solver solver({.memory_bytes = std::size_t{1} << 20U});
  Budget budget({.nodes = 100});
  EXPECT_FALSE(game.at(solver.solve(game, budget).best.value()));
  EXPECT_EQ(solver.solve_moves(game, budget).size(), 15U * 15 - 4);
}

}  // namespace
}  // namespace inarow::search
