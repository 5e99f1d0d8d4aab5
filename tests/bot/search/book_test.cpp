#include "bot/search/book/book.hpp"

#include <gmock/gmock.h>

#include <set>

#include "bot/search/board/tactics.hpp"
#include "bot/search/solver/solver.hpp"
#include "tests/bot/search/duel.hpp"
#include "tests/bot/search/pons_sets.hpp"

namespace inarow::search {
namespace {

using test::connect4_after;

TEST(Book, HasTheKnownValuesOfTheFirstMoves) {
  std::vector<int> scores;
  Budget none({.nodes = 0});
  const Game start = connect4_after("");
  for (const auto& [cell, proof] :
       Solver({.use_book = true}).solve_moves(start, none, Goal::plies)) {
    scores.push_back(test::pons_score(start, proof));
  }
  EXPECT_THAT(scores, testing::ElementsAre(-2, -1, 0, 1, 0, -1, -2));
}

TEST(Book, KnowsNoOtherGameAndIsNotUsedUnasked) {
  EXPECT_FALSE(book::score_of(test::game_of("7x6x4", "")));
  EXPECT_FALSE(book::score_of(test::game_of("7x6x4+gravity+exact", "")));
  Budget brief({.nodes = 1000});
  EXPECT_EQ(Solver().solve(connect4_after(""), brief).proof.value(), Value::unknown);
}

TEST(Book, HasEveryPositionOfSevenDiscs) {
  std::set<book::Key> seen;
  for (std::vector open{connect4_after("")}; !open.empty();) {
    const Game game = open.back();
    open.pop_back();
    if (game.over() || !seen.insert(book::key_of(game).value()).second) continue;
    ASSERT_TRUE(book::score_of(game));
    if (game.plies() == 7) continue;
    for (const Cell cell : game.legal_moves()) open.push_back(after(game, cell));
  }
  EXPECT_EQ(seen.size(), 38'203U);
}

TEST(Book, AgreesWithTheSolver) {
  std::mt19937_64 random(1);
  Solver solver;
  for (int i = 0; i < 6; ++i) {
    Game game = test::random_game(random, book::rules(), 7);
    if (game.over()) game.undo();
    Budget endless({});
    EXPECT_EQ(book::score_of(game), solver.solve(game, endless).proof.lower());
  }
}

/// Fails when a change to the solver calls for a new book.
TEST(Book, LetsTheFirstPlayerWinWithLittleThought) {
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    const Game game = test::play_out(
        connect4_after(""), *make_player({Level::max, seed}),
        *make_player({seed % 2 == 0 ? Level::max : Level::hard, seed + 1}), {.nodes = 150'000});
    EXPECT_EQ(game.verdict(), Verdict::a_wins) << seed;
  }
}

TEST(Book, ReadsWhatItWrites) {
  const book::Scores scores{{1, -20}, {0xFF'00'80'7FU, 21}, {300, 0}};
  EXPECT_EQ(book::read(book::written(scores)), scores);
}

}  // namespace
}  // namespace inarow::search
