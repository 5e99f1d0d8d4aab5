// Renju and Caro, where a block may be forbidden, or may stand beside the line that it stops.
#include <gtest/gtest.h>

#include "bot/search/board/tactics.hpp"
#include "bot/search/gomoku/player.hpp"
#include "bot/search/solver/solver.hpp"
#include "tests/bot/search/duel.hpp"
#include "tests/bot/search/minimax.hpp"
#include "tests/support/diagrams.hpp"

namespace inarow::search {
namespace {

using test::game_of;
using test::rules_of;

TEST(Restricted, TheSolverAgreesWithMinimaxOnLatePositions) {
  std::mt19937_64 random(7);
  for (const char* name : {"7x7x5+renju", "8x8x5+renju", "7x7x5+caro", "8x7x5+exact+caro"}) {
    test::Minimax minimax;
    Solver solver;
    int decided = 0;
    int with_fouls = 0;
    for (int round = 0; round < 60; ++round) {
      const Game game = test::tense_position(random, rules_of(name), 7 + round % 3);
      Budget budget({});
      const auto [proof, best] = solver.solve(game, budget);
      const Score score = minimax.score(game);
      ASSERT_TRUE(proof.exact());
      ASSERT_EQ(proof.lower(), score) << name << " round " << round;
      ASSERT_EQ(minimax.score_of(game, *best), score) << name << " round " << round;
      decided += score != 0 ? 1 : 0;
      with_fouls += game.forbidden_cells().empty() ? 0 : 1;
    }
    EXPECT_GT(decided, 5) << name;
    EXPECT_EQ(with_fouls > 5, rules_of(name).renju()) << name;
  }
}

TEST(Restricted, TheEnginesProofsUnderCaroAgreeWithTheSolver) {
  std::mt19937_64 random(8);
  int proofs = 0;
  for (int round = 0; round < 60; ++round) {
    const Game game = test::tense_position(
        random, rules_of(round % 2 == 0 ? "8x8x5+caro" : "8x8x5+exact+caro"), 14);
    const auto claim =
        gomoku::Assessor(game.rules(), 1U << 20U).assess(game, {.nodes = 5000}).proof;
    if (!claim) continue;
    ++proofs;
    Budget budget({});
    const Proof proof = Solver().solve(game, budget).proof;
    ASSERT_EQ(proof.value(), claim->wins ? Value::win : Value::loss) << round;
    ASSERT_LE(proof.plies(), claim->plies);
  }
  EXPECT_GT(proofs, 10);
}

TEST(Restricted, TheSolverFindsEachPublicWinByFours) {
  const auto path = test::public_data("renju/renju_vcf.txt");
  if (!path) GTEST_SKIP() << test::no_public_data;
  for (const auto& row : test::table_at(*path)) {
    const Game game =
        test::game_with(rules_of("renju"), {test::cells_of(row[2]), test::cells_of(row[3])},
                        row[1] == "black" ? Side::a : Side::b);
    Budget budget({.nodes = 3'000'000});
    const Proof proof = Solver().solve(game, budget, Goal::value).proof;
    EXPECT_EQ(proof.value(), Value::win) << row[0];
    EXPECT_LE(proof.most_plies(), 2 * to_int(row[4]).value() + 1) << row[0];
  }
}

TEST(Restricted, TheSolverProvesEachPublicWinByThreats) {
  const auto path = test::public_data("renju/renju_vcf_vct.txt");
  if (!path) GTEST_SKIP() << test::no_public_data;
  for (const auto& row : test::table_at(*path)) {
    // These take seconds each.
    if (row[0].find("/bench_") != std::string::npos) continue;
    const Game game =
        test::game_with(rules_of("renju"), {test::cells_of(row[3]), test::cells_of(row[4])},
                        row[2] == "black" ? Side::a : Side::b);
    Budget budget({.nodes = 3'000'000});
    EXPECT_EQ(Solver().solve(game, budget, Goal::value).proof.value(), Value::win) << row[0];
  }
}

/// Minimax cannot reach these depths, so each claim is played out against the engine.
TEST(Restricted, NoDefenceOutlastsAnAttack) {
  constexpr std::size_t bytes = std::size_t{16} << 20U;
  for (const char* name : {"gomoku", "gomoku-exact", "renju", "caro"}) {
    int longest = 0;
    // Some games stay quiet, so it plays on until one has had a long attack.
    for (std::uint64_t seed = 0; seed < 3 || (longest <= 10 && seed < 12); ++seed) {
      const auto player = gomoku::make_player({.seed = seed});
      Game game = game_of(name, "h8 h10");
      std::optional<Side> claim;
      while (!game.over() && (claim || game.plies() < 60)) {
        const bool defends = claim && *claim != game.to_move();
        const auto win =
            defends ? std::nullopt
                    : gomoku::Attacker(game, bytes).search({.nodes = claim ? 2'000'000 : 3000}).win;
        ASSERT_TRUE(win || defends || !claim) << name << ", seed " << seed;
        if (win) claim = game.to_move();
        if (win) longest = std::max(longest, win->plies);
        game.play(win ? win->move : player->choose(game, {.nodes = 3000})).value();
      }
      if (claim) {
        EXPECT_EQ(game.ending().value().result, win_for(*claim)) << name;
      }
    }
    EXPECT_GT(longest, 10) << name;
  }
}

// h8 is a double three. O's three on the diagonal is shut at c3, so a four there is all that it
// has.
constexpr const char* trap = "g8 d4 i8 e5 h7 f6 h9 o15 c3";

TEST(Restricted, HardAndMaxWinByAFourThatXMayNotBlock) {
  const Game game = game_of("renju", trap);
  for (const Level level : {Level::hard, Level::max}) {
    const Game next = after(game, make_player({.level = level})->choose(game, {.nodes = 20'000}));
    EXPECT_EQ(next.moves().back(), test::cells_of("g7").front());
    const Cell reply = make_player({.level = level})->choose(next, {.nodes = 20'000});
    EXPECT_FALSE(next.check(reply)) << "a lost game still gets a legal move";
  }
}

TEST(Restricted, UnderCaroOneStoneStopsAFourThatLooksOpen) {
  // O.XXXX. is stopped at its far end alone.
  const Game game = game_of("caro", "e8 c8 f8 a1 g8 a3 h8");
  for (const Level level : {Level::hard, Level::max}) {
    EXPECT_EQ(make_player({.level = level})->choose(game, {.nodes = 20'000}),
              test::cells_of("i8").front());
  }
}

TEST(Restricted, EveryLevelPlaysEveryRuleLegally) {
  for (const char* name :
       {"8x8x5+renju+swap2", "8x8x5+caro+pie", "caro+swap2", "connect4+swap2", "tictactoe+swap2"}) {
    for (const Level level :
         {Level::random, Level::easy, Level::classic, Level::hard, Level::max}) {
      const auto tally = test::duel(rules_of(name), level, Level::classic, 2, {.nodes = 500});
      EXPECT_EQ(tally.wins + tally.draws + tally.losses, 2);
    }
  }
}

}  // namespace
}  // namespace inarow::search
