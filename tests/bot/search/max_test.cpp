#include <gtest/gtest.h>

#include "bot/search/levels/factory.hpp"
#include "tests/bot/search/duel.hpp"
#include "tests/bot/search/minimax.hpp"
#include "tests/support/games.hpp"

namespace inarow::search {
namespace {

const Limits ample{.nodes = 1'000'000};
const Limits no_time{.time = Millis{0}};

/// Plays every possible opponent against `player`. Returns the share of games that the player wins
/// if the opponent picks at random, and fails the test for any game that it loses.
double share_won(Game& game, Player& player, Side side) {
  if (game.over()) {
    EXPECT_NE(game.ending()->result, win_for(other(side))) << "lost after " << game.plies();
    return game.ending()->result == win_for(side) ? 1 : 0;
  }
  const std::vector<Cell> moves =
      game.to_move() == side ? std::vector{player.choose(game, no_time)} : game.legal_moves();
  double share = 0;
  for (const Cell move : moves) {
    game.play(move).value();
    share += share_won(game, player, side) / static_cast<double>(moves.size());
    game.undo();
  }
  return share;
}

TEST(Max, NeverLosesAtTicTacToeAndWinsAsOftenAsAPerfectPlayerCan) {
  for (std::uint64_t seed = 0; seed < 3; ++seed) {
    const auto player = make_player({.seed = seed});
    Game game;
    EXPECT_NEAR(share_won(game, *player, Side::a), 191.0 / 192, 1e-9);
    EXPECT_NEAR(share_won(game, *player, Side::b), 866.0 / 945, 1e-9);
  }
}

TEST(Max, WinsFastestAndLosesSlowest) {
  std::mt19937_64 random(4);
  const auto player = make_player({});
  for (int i = 0; i < 100; ++i) {
    const Game game = test::late_position(random, test::random_rules(random, 5), 8);
    if (game.over()) continue;
    test::Minimax minimax;
    EXPECT_EQ(minimax.score_of(game, player->choose(game, ample)), minimax.score(game))
        << game.rules().name();
  }
}

TEST(Max, MovingFirstBeatsItselfAsFastAsTheoryAllows) {
  for (const auto& [rules, plies] : {std::pair{"four", 11}, {"connect4", 41}}) {
    const auto first = make_player({.seed = 1});
    const auto second = make_player({.seed = 2});
    const Game game = test::play_out(test::game_of(rules, ""), *first, *second, {.nodes = 600'000});
    EXPECT_EQ(game.verdict(), Verdict::a_wins) << rules;
    EXPECT_LE(game.plies(), plies) << rules;
  }
}

}  // namespace
}  // namespace inarow::search
